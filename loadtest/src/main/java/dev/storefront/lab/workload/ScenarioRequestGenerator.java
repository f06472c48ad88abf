package dev.storefront.lab.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Generates a scenario's seeded requests, by the same rules as k6/traffic.js. */
public final class ScenarioRequestGenerator {
    private static final ScenarioMix MIX = ScenarioMix.DEFAULT;
    private static final int REVENUE_ORDERS = 200;

    private final List<String> weightedEndpoints = new ArrayList<>();
    private final int productCount;
    private final double skew;
    private final SplittableRandom random;

    public ScenarioRequestGenerator(String scenario, int productCount, double skew, long seed) {
        MIX.getWeights(scenario)
                .forEach((endpoint, weight) -> weightedEndpoints.addAll(Collections.nCopies(weight, endpoint)));
        this.productCount = productCount;
        this.skew = skew;
        this.random = new SplittableRandom(seed);
    }

    public static Request createProductRequest(long id) {
        return Request.get("product", "/products/" + id);
    }

    /** Returns {@code count} requests, or one if all of the scenario's requests are identical. */
    public List<Request> generate(int count) {
        boolean varies = weightedEndpoints.stream().anyMatch(Set.of("product", "list", "search", "checkout")::contains);
        return Stream.generate(this::nextRequest).limit(varies ? count : 1).toList();
    }

    public Request nextRequest() {
        String endpoint = pickRandom(weightedEndpoints);
        return switch (endpoint) {
            case "health", "home" -> Request.get(endpoint, "/" + endpoint);
            case "product" -> createProductRequest(generateProductId());
            case "list" ->
                Request.get(
                        endpoint,
                        "/products?category=" + pickRandom(MIX.categories()) + "&cursor=" + (generateProductId() - 1));
            case "search" -> Request.get(endpoint, "/search?q=" + generateQuery());
            case "checkout" -> Request.post(endpoint, "/cart/checkout", generateCart());
            case "revenue" ->
                Request.post(
                        endpoint, "/reports/revenue", new String(RevenuePayload.generateJson(REVENUE_ORDERS), UTF_8));
            case "processorder" -> Request.post(endpoint, "/v1/processorder", MIX.orderBody());
            default -> throw new IllegalStateException("mix.json names an unknown endpoint: " + endpoint);
        };
    }

    private String generateQuery() {
        List<List<String>> termGroups = MIX.searchTerms();
        int groupIndex = random.nextInt(termGroups.size());
        String first = pickRandom(termGroups.get(groupIndex));
        return random.nextBoolean()
                ? first + "+" + pickRandom(termGroups.get((groupIndex + 1) % termGroups.size()))
                : first;
    }

    private String generateCart() {
        return Stream.generate(this::generateCartLine)
                .limit(1L + random.nextInt(MIX.maxCartLines()))
                .collect(joining(",", "{\"items\":[", "],\"region\":\"UK\"}"));
    }

    private String generateCartLine() {
        String id = Integer.toString(generateProductId());
        return "{\"sku\":\"SKU-" + "0".repeat(Math.max(0, 6 - id.length())) + id + "\",\"qty\":"
                + (1 + random.nextInt(MIX.maxQuantity())) + "}";
    }

    /** A power law over the ids, lowest first: a skew of 0 is uniform and 1 is close to Zipf's. */
    private int generateProductId() {
        double position = skew == 1
                ? Math.pow(productCount + 1.0, random.nextDouble())
                : Math.pow(1 + random.nextDouble() * (Math.pow(productCount + 1.0, 1 - skew) - 1), 1 / (1 - skew));
        return Math.min(productCount, (int) position);
    }

    private String pickRandom(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
