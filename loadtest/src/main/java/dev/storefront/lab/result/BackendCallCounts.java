package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.stream.Stream;

/** Calls counted at the servers that received them. */
public record BackendCallCounts(
        @JsonProperty("postgres") long postgres,
        @JsonProperty("redis") long redis,
        @JsonProperty("upstream") long upstream,
        @JsonProperty("warehouse") long warehouse) {
    /** Returns the minimum calls that a same-work target makes for these requests: every Redis read is a hit. */
    public static BackendCallCounts computeMinimum(Map<String, Long> requestsByEndpoint) {
        return new BackendCallCounts(
                sumRequests(requestsByEndpoint, "list", "home", "checkout"),
                sumRequests(requestsByEndpoint, "product", "home"),
                sumRequests(requestsByEndpoint, "search", "home", "checkout"),
                sumRequests(requestsByEndpoint, "processorder"));
    }

    public BackendCallCounts subtract(BackendCallCounts earlier) {
        return new BackendCallCounts(
                postgres - earlier.postgres,
                redis - earlier.redis,
                upstream - earlier.upstream,
                warehouse - earlier.warehouse);
    }

    BackendCallCounts subtractFromEach(long callCount) {
        return new BackendCallCounts(
                Math.max(0, postgres - callCount),
                Math.max(0, redis - callCount),
                Math.max(0, upstream - callCount),
                Math.max(0, warehouse - callCount));
    }

    private static long sumRequests(Map<String, Long> requestsByEndpoint, String... endpoints) {
        return Stream.of(endpoints)
                .mapToLong(endpoint -> requestsByEndpoint.getOrDefault(endpoint, 0L))
                .sum();
    }
}
