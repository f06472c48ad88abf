package dev.storefront.lab.environment;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.DoubleStream;

/** CPU seconds by process or thread id. A counter starts at zero when it appears, and retains its last value. */
final class CpuCounters {
    private final Map<Long, Double> baselines = new HashMap<>();
    private final Map<Long, Double> latest = new HashMap<>();

    void update(long id, double seconds) {
        latest.put(id, seconds);
    }

    void setBaseline() {
        baselines.putAll(latest);
    }

    double getDelta(long id) {
        return latest.getOrDefault(id, 0.0) - baselines.getOrDefault(id, 0.0);
    }

    DoubleStream streamDeltas() {
        return streamDeltas(_ -> true);
    }

    DoubleStream streamDeltas(LongPredicate idFilter) {
        return latest.keySet().stream().filter(idFilter::test).mapToDouble(this::getDelta);
    }
}
