package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Latency statistics of a set of requests, in milliseconds. */
public record Latency(
        @JsonProperty("count") long count,
        @JsonProperty("mean") double mean,
        @JsonProperty("p50") double p50,
        @JsonProperty("p95") double p95,
        @JsonProperty("p99") double p99,
        @JsonProperty("max") double max) {}
