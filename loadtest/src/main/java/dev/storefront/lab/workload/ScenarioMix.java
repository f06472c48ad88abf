package dev.storefront.lab.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.launcher.LauncherException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** The scenarios' endpoint weights and search terms, from the mix.json that k6 also reads. */
public record ScenarioMix(
        @JsonProperty("scenarios") Map<String, Map<String, Integer>> scenarios,
        @JsonProperty("categories") List<String> categories,
        @JsonProperty("words") List<List<String>> searchTerms,
        @JsonProperty("mostCartLines") int maxCartLines,
        @JsonProperty("mostQuantity") int maxQuantity,
        @JsonProperty("order") String orderBody) {

    public static final ScenarioMix DEFAULT =
            JsonMapper.shared().readValue(Resources.readText("/k6/mix.json"), ScenarioMix.class);

    /** The values of a descriptor's {@code workloads}. Each but core is also a scenario and an endpoint. */
    public static final List<String> WORKLOADS = List.of("core", "health", "revenue", "processorder");

    /** Returns whether a target with {@code workloads} serves a scenario or endpoint. Core includes health. */
    public static boolean isSupported(String scenario, List<String> workloads) {
        return workloads.contains(WORKLOADS.contains(scenario) ? scenario : "core")
                || (scenario.equals("health") && workloads.contains("core"));
    }

    /** Returns a filter for the requests, valid or not, to the routes that {@code selectedScenarios} use. */
    public Predicate<Request> createRouteFilter(List<String> selectedScenarios) {
        Pattern paths = Pattern.compile(selectedScenarios.stream()
                .flatMap(scenario -> getWeights(scenario).keySet().stream())
                .map(endpoint -> switch (endpoint) {
                    case "product" -> "/products/.*";
                    case "list" -> "/products";
                    case "checkout" -> "/cart/checkout";
                    case "revenue" -> "/reports/revenue";
                    case "processorder" -> "/v1/processorder";
                    default -> "/" + endpoint;
                })
                .collect(Collectors.joining("|", "(", ")(\\?.*)?")));
        return request -> paths.matcher(request.path()).matches();
    }

    /** Returns each endpoint's weight in {@code scenario}, in percent. */
    public Map<String, Integer> getWeights(String scenario) {
        Map<String, Integer> weights = scenarios.get(scenario);
        if (weights == null) {
            throw new LauncherException(
                    "unknown scenario \"" + scenario + "\"; expected one of " + String.join(", ", scenarios.keySet()));
        }
        return weights;
    }
}
