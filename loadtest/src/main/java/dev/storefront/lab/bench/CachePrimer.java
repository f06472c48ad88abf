package dev.storefront.lab.bench;

import dev.storefront.lab.environment.Backends;
import dev.storefront.lab.environment.LabHttpClient;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.lab.workload.ScenarioRequestGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;

/** Requests each cacheable resource of a scenario, so that every target is measured with the same cache contents. */
record CachePrimer(String url, Optional<Backends> backends, String scenario, int productCount) {
    private static final int MAX_PRODUCTS = 10_000;
    private static final int CONCURRENCY = 16;
    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    /** Returns one request for each Redis key that the scenario reads. */
    static List<Request> listRequests(String scenario, int productCount) {
        Map<String, Integer> weights = ScenarioMix.DEFAULT.getWeights(scenario);
        var requests = new ArrayList<Request>();
        if (weights.containsKey("product")) {
            for (int id = 1; id <= Math.min(productCount, MAX_PRODUCTS); id++) {
                requests.add(ScenarioRequestGenerator.createProductRequest(id));
            }
        }
        if (weights.containsKey("home")) {
            requests.add(Request.get("home", "/home"));
        }
        return requests;
    }

    /** If false, a warm-up caches more products for a faster target, so Redis must be emptied and primed after it. */
    boolean coversCatalog() {
        return productCount <= MAX_PRODUCTS;
    }

    void primeCaches() {
        List<Request> requests = listRequests(scenario, productCount);
        long successCount = sendRequests(requests);
        // A process that has just started may have exceeded its Redis timeout and stored nothing for some requests.
        if (successCount == requests.size()
                && backends.filter(servers -> servers.countRedisKeys() < requests.size())
                        .isPresent()) {
            successCount = sendRequests(requests);
        }
        if (successCount < requests.size()) {
            ProgressReporter.log(
                    "cache priming is incomplete: " + successCount + " of " + requests.size() + " requests succeeded");
        }
    }

    private long sendRequests(List<Request> requests) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        return requests.stream()
                .takeWhile(_ -> System.nanoTime() - deadline < 0)
                .gather(Gatherers.mapConcurrent(
                        CONCURRENCY, request -> LabHttpClient.send(url, request).status()))
                .filter(status -> status == 200)
                .count();
    }
}
