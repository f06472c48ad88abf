package dev.storefront.lab.workload;

import java.util.Map;

/** One HTTP request. {@code endpoint} groups its latency and its expected backend calls. */
public record Request(String endpoint, String method, String path, Map<String, String> headers, String body) {
    public static Request get(String endpoint, String path) {
        return new Request(endpoint, "GET", path, Map.of(), "");
    }

    public static Request post(String endpoint, String path, String body) {
        return new Request(endpoint, "POST", path, Map.of(), body);
    }
}
