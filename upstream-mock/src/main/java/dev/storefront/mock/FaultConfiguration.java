package dev.storefront.mock;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code PUT /faults}.
 *
 * @param latencyMs overrides LATENCY_MS and JITTER_MS
 * @param errorRate the fraction of requests that fail
 * @param garbage search and tax return 200 with a body that is not JSON
 * @param idleCloseMs an HTTP connection is closed after being idle for this many milliseconds
 */
record FaultConfiguration(
        @Nullable Integer latencyMs,
        @Nullable Double errorRate,
        @Nullable Boolean garbage,
        @Nullable Integer idleCloseMs) {
    static final FaultConfiguration NONE = new FaultConfiguration(null, null, null, null);

    FaultConfiguration {
        if ((latencyMs != null && latencyMs < 0) || (idleCloseMs != null && idleCloseMs < 0)) {
            throw new IllegalArgumentException("latency_ms and idle_close_ms must be 0 or more");
        }
        if (errorRate != null && !(errorRate >= 0 && errorRate <= 1)) {
            throw new IllegalArgumentException("error_rate is " + errorRate + "; expected 0 to 1");
        }
    }

    boolean shouldFailRequest() {
        return errorRate != null && ThreadLocalRandom.current().nextDouble() < errorRate;
    }
}
