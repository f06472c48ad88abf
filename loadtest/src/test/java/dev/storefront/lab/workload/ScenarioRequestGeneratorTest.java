package dev.storefront.lab.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storefront.launcher.Project;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ScenarioRequestGeneratorTest {
    @Test
    void bindsReleasedMixKeys() {
        String json = """
{"scenarios":{"s":{"home":100}},"categories":["c"],"words":[["w"]],"mostCartLines":5,"mostQuantity":3,"order":"o"}""";

        assertThat(JsonMapper.shared().readValue(json, ScenarioMix.class))
                .isEqualTo(new ScenarioMix(
                        Map.of("s", Map.of("home", 100)), List.of("c"), List.of(List.of("w")), 5, 3, "o"));
        assertThat(ScenarioMix.DEFAULT.scenarios())
                .containsOnlyKeys("mixed", "browse", "search", "home", "checkout", "health", "revenue", "processorder");
    }

    @Test
    void revenuePayloadMatchesPublishedValuesAndK6File() {
        assertThat(RevenuePayload.generateJson(200)).hasSize(17_979);
        assertThat(RevenuePayload.computeRevenueCents(200)).isEqualTo(5_058_491);
        assertThat(Project.getRoot().resolve("loadtest/k6/revenue.json"))
                .hasBinaryContent(RevenuePayload.generateJson(200));
    }

    @Test
    void mixedScenarioFollowsItsWeights() {
        Map<String, Long> counts = new ScenarioRequestGenerator("mixed", 10_000, 0, 1)
                .generate(50_000).stream().collect(Collectors.groupingBy(Request::endpoint, Collectors.counting()));

        Map.of("product", 30, "list", 10, "search", 25, "home", 20, "checkout", 15)
                .forEach((endpoint, percent) ->
                        assertThat(counts.get(endpoint)).isCloseTo(500L * percent, within(500L)));
    }

    @Test
    void seedDeterminesRequests() {
        assertThat(new ScenarioRequestGenerator("mixed", 100, 0, 7).generate(50))
                .isEqualTo(new ScenarioRequestGenerator("mixed", 100, 0, 7).generate(50))
                .isNotEqualTo(new ScenarioRequestGenerator("mixed", 100, 0, 8).generate(50));
    }

    @Test
    void productIdsCoverCatalogAndSkewFavorsLowIds() {
        assertThat(Set.copyOf(generateProductIds(3, 0))).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(Collections.frequency(generateProductIds(1000, 0), 1)).isLessThan(20);
        assertThat(Collections.frequency(generateProductIds(1000, 1), 1)).isBetween(240, 360);
    }

    private static List<Integer> generateProductIds(int productCount, double skew) {
        return new ScenarioRequestGenerator("browse", productCount, skew, 1)
                .generate(4000).stream()
                        .filter(request -> request.endpoint().equals("product"))
                        .map(request -> Integer.parseInt(request.path().substring("/products/".length())))
                        .toList();
    }
}
