package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;

/**
 * The load generator's summary. Only k6 reports latency by endpoint and by time slice. {@code requestCount} includes
 * failed requests, but neither dropped arrivals, which were never sent, nor requests that wrk left open.
 */
public record LoadResult(
        @JsonProperty("generator") String generator,
        @JsonProperty("generatorThreads") int generatorThreads,
        @JsonProperty("requests") long requestCount,
        @JsonProperty("failed") long failedCount,
        @JsonProperty("dropped") long droppedCount,
        @JsonProperty("requestsByEndpoint") Map<String, Long> requestsByEndpoint,
        @JsonProperty("latency") Latency latency,
        @JsonProperty("endpoints") Map<String, Latency> latencyByEndpoint,
        @JsonProperty("slices") List<Latency> slices) {

    public static final String WRK = "wrk";
    public static final double MAX_LOSS_FRACTION = 0.001;

    /** Returns the fraction of arrivals that failed or were dropped. */
    public double getLossFraction() {
        return requestCount == 0 ? 1 : (double) (failedCount + droppedCount) / (requestCount + droppedCount);
    }

    /** Returns the fraction of sent requests that failed, which is 1 if none completed. */
    public double getFailedFraction() {
        return requestCount == 0 ? 1 : (double) failedCount / requestCount;
    }

    /** The pass criterion of a capacity step. */
    public boolean isSustained() {
        return latency.p99() < 100 && getLossFraction() < MAX_LOSS_FRACTION;
    }
}
