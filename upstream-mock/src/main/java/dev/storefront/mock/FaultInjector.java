package dev.storefront.mock;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The current latency and fault configuration. */
final class FaultInjector {
    private final long minLatencyMicros;
    private final long maxLatencyMicros;
    private final Set<Runnable> listeners = new HashSet<>();
    private FaultConfiguration faults = FaultConfiguration.NONE;

    FaultInjector(int latencyMs, int jitterMs) {
        // Capped at latencyMs, so that the mean equals latencyMs and LATENCY_MS=0 means no delay.
        int effectiveJitterMs = Math.min(jitterMs, latencyMs);
        minLatencyMicros = (latencyMs - effectiveJitterMs) * 1000L;
        maxLatencyMicros = (latencyMs + effectiveJitterMs) * 1000L;
    }

    FaultConfiguration getFaults() {
        return faults;
    }

    void setFaults(FaultConfiguration faults) {
        this.faults = faults;
        List.copyOf(listeners).forEach(Runnable::run);
    }

    void addListener(Runnable listener) {
        listeners.add(listener);
    }

    void removeListener(Runnable listener) {
        listeners.remove(listener);
    }

    long nextHttpDelayMicros() {
        return faults.latencyMs() == null
                ? ThreadLocalRandom.current().nextLong(minLatencyMicros, maxLatencyMicros + 1)
                : getInjectedDelayMicros();
    }

    long getInjectedDelayMicros() {
        Integer latencyMs = faults.latencyMs();
        return latencyMs == null ? 0 : latencyMs * 1000L;
    }
}
