package dev.storefront.lab.shop;

import dev.storefront.lab.workload.Request;
import java.util.function.Supplier;

/**
 * One timed kind of request. {@code route} is a method and a path template, as in openapi.yaml. {@code generator} may
 * send requests of its own, which are not timed.
 */
record RequestCase(String route, String label, int sampleCount, Supplier<Request> generator) {
    private static final int DEFAULT_SAMPLE_COUNT = 200;
    private static final int LARGE_REQUEST_SAMPLE_COUNT = 50;

    RequestCase(String route, String label, Supplier<Request> generator) {
        this(route, label, DEFAULT_SAMPLE_COUNT, generator);
    }

    /** Repeats one GET of {@code path}. */
    static RequestCase forPath(String path) {
        return new RequestCase("GET " + path, "", () -> ShopClient.createGetRequest(path));
    }

    /** For slow requests, which would otherwise dominate the benchmark's duration. */
    RequestCase withFewerSamples() {
        return new RequestCase(route, label, LARGE_REQUEST_SAMPLE_COUNT, generator);
    }

    /** Throws if the request is for another route, so that {@code route} always names what was timed. */
    Request generateRequest() {
        Request request = generator.get();
        String target = request.method() + " " + request.path();
        if (!target.matches(route.replace("{id}", "[^/?]+") + "(\\?.*)?")) {
            throw new IllegalStateException("The case \"" + label + "\" generated " + target + "; expected " + route);
        }
        return request;
    }
}
