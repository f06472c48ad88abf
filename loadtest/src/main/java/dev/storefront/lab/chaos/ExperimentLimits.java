package dev.storefront.lab.chaos;

import java.time.Duration;

/**
 * The load parameters and pass thresholds of an experiment.
 *
 * @param maxLatency the limit for any response, including errors
 * @param maxRejectionLatency the limit for rejecting a request under overload, or an oversized request
 * @param maxAddedLatency the latency that a Redis fault may add to any request
 * @param maxAddedMedianLatency the latency that a Redis fault may add to the median once detected; measurement noise
 * @param maxRecoveryTime the limit from the end of a fault until every instance is healthy
 * @param maxMemoryGrowthMib the limit for memory growth under client faults
 * @param minThroughputFraction the fraction of peak throughput required at three times capacity
 * @param shopProductCount the catalog size for the resource exhaustion faults; at least 6,500
 */
record ExperimentLimits(
        Duration faultDuration,
        int abandonedRequestCount,
        int abandonedPerSecond,
        Duration maxLatency,
        Duration maxRejectionLatency,
        Duration maxAddedLatency,
        Duration maxAddedMedianLatency,
        Duration maxRecoveryTime,
        int maxMemoryGrowthMib,
        double minThroughputFraction,
        int shopProductCount) {

    /** Measured at the time a request is sent, so it does not depend on response latency. */
    static final Duration MAX_STALENESS = Duration.ofSeconds(1);

    static final int MAX_MEMORY_MIB = 512;

    static final ExperimentLimits DEFAULT = new ExperimentLimits(
            Duration.ofSeconds(4),
            50_000,
            2000,
            Duration.ofSeconds(2),
            Duration.ofMillis(250),
            Duration.ofMillis(150),
            Duration.ofMillis(5),
            Duration.ofSeconds(5),
            48,
            0.8,
            200_000);
}
