package dev.storefront.lab.shop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Records the latency of a series of calls. */
final class LatencyRecorder {
    private final List<Long> nanos = new ArrayList<>();

    void recordCall(Runnable call) {
        long start = System.nanoTime();
        call.run();
        nanos.add(System.nanoTime() - start);
    }

    /** {@code cpuSeconds} is the total of all calls. */
    Timing createTiming(String operation, String label, double cpuSeconds) {
        Collections.sort(nanos);
        return new Timing(
                operation,
                label,
                nanos.size(),
                getQuantileMillis(0.50),
                getQuantileMillis(0.99),
                cpuSeconds * 1000 / nanos.size());
    }

    private double getQuantileMillis(double quantile) {
        return nanos.get((int) Math.ceil(quantile * nanos.size()) - 1) / 1e6;
    }
}
