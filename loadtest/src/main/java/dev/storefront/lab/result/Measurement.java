package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One interval of load at one level. {@code cpu} has an entry for each monitored process, and {@code
 * otherCpuSecondsByProgram} for the busiest programs that are not part of the benchmark.
 */
public record Measurement(
        @JsonProperty("level") int level,
        @JsonProperty("seconds") double seconds,
        @JsonProperty("load") LoadResult load,
        @JsonProperty("cpu") Map<String, CpuUsage> cpu,
        @JsonProperty("samples") List<Sample> samples,
        @JsonProperty("calls") @Nullable BackendCallCounts calls,
        @JsonProperty("targetCpuBreakdown") @Nullable CpuBreakdown targetCpuBreakdown,
        @JsonProperty("otherCpu") Map<String, Double> otherCpuSecondsByProgram) {

    public static final String TARGET = "target";
    public static final String GENERATOR = "generator";
    public static final String MOCK = "mock";
    public static final String POSTGRES = "postgres";
    public static final String REDIS = "redis";

    /** About one second of the interval, ending at {@code elapsedSeconds}. */
    public record Sample(
            @JsonProperty("at") double elapsedSeconds,
            @JsonProperty("targetCores") double targetCores,
            @JsonProperty("generatorCores") double generatorCores,
            @JsonProperty("machineBusy") double machineUtilization,
            @JsonProperty("memory") @Nullable MemoryUsage memory) {}

    public double getRequestsPerSecond() {
        return (load.requestCount() - load.failedCount()) / seconds;
    }

    /**
     * Returns the maximum number of requests that were sent but did not complete. wrk stops with one open on each
     * connection, whereas k6 waits for its last responses.
     */
    long getMaxOpenRequestCount() {
        return load.generator().equals(LoadResult.WRK) ? level : 0;
    }

    public CpuUsage getCpuUsage(String processName) {
        return cpu.getOrDefault(processName, CpuUsage.NONE);
    }
}
