package dev.storefront.lab.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ShopBenchmarkTest {
    /** A shop does not serve these workloads. {@code make bench} measures them. */
    private static final List<String> DEMO_ROUTES = List.of("POST /reports/revenue", "POST /v1/processorder");

    @Test
    void timesEveryShopRouteInOpenApiDocument() throws IOException {
        var timedRoutes = new ArrayList<>(List.of(ShopBenchmark.EXPORT_ROUTE));
        ShopBenchmark.createRequestCases(new ShopClient("", ""), new GeneratedCatalog(1000))
                .forEach(requestCase -> timedRoutes.add(requestCase.route()));

        assertThat(readDocumentedRoutes())
                .filteredOn(route -> !timedRoutes.contains(route))
                .as("routes of openapi.yaml that bench-shop does not time")
                .containsExactlyInAnyOrderElementsOf(DEMO_ROUTES);
    }

    @Test
    void rejectsRequestForAnotherRoute() {
        var requestCase =
                new RequestCase("GET /products/{id}", "stock", () -> ShopClient.createGetRequest("/products/1/stock"));

        assertThatIllegalStateException()
                .isThrownBy(requestCase::generateRequest)
                .withMessageContaining("GET /products/1/stock; expected GET /products/{id}");
    }

    @Test
    void generatesReadableRunsForReport(@TempDir Path directory) {
        int runCount = GeneratedResults.writeRuns(directory, 2);

        assertThat(new ResultDirectory(directory).readRuns())
                .hasSize(runCount)
                .extracting(run -> run.target().name())
                .containsOnly("java-0", "java-1", "java-same-work-0", "java-same-work-1");
    }

    @ParameterizedTest
    @CsvSource({"49.9, met", "50.0, MISSED"})
    void evaluatesSearchBudgetOnSlowestSearchOfLargeShop(double p99Millis, String expectedStatus) {
        String report = ShopReport.formatReport(createResult(1000, 70), createResult(1_000_000, p99Millis));

        assertThat(report)
                .contains("| make restore |  | 1 | 2.5 s |  | 900.0 | 2.5 s |  | 900.0 |")
                .contains("at 1,000,000 products: " + expectedStatus + ". The highest p99 is " + p99Millis
                        + " ms (a SKU)");
    }

    private static ShopResult createResult(int rowCount, double searchP99Millis) {
        return new ShopResult(
                rowCount,
                12,
                200,
                List.of(
                        new Timing("make restore", "", 1, 2500, 2500, 900),
                        new Timing("GET /search", "one word", 200, 2, 3, 1),
                        new Timing("GET /search", "a SKU", 200, 1, searchP99Millis, 1)));
    }

    private static List<String> readDocumentedRoutes() throws IOException {
        Map<String, Object> document =
                new Yaml().load(Files.readString(Project.getRoot().resolve("api/src/main/resources/openapi.yaml")));
        JsonNode paths = JsonMapper.shared().valueToTree(document.get("paths"));
        return paths.propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .filter(operation -> operation.getValue().has("responses"))
                        .map(operation -> operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }
}
