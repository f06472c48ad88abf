package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One repeat of one case on one target. For a capacity search, {@code steps} contains every rate tried and {@code
 * measurement} the highest one sustained. {@code metadata} describes the machine, versions, flags and commit. A run
 * with a {@code failure} has no measurements. {@code configuration} is null if the lab did not start the target, and
 * {@code warmUp} if none preceded the run; both are null in the files of version 0.1.0.
 */
public record Run(
        @JsonProperty("target") TargetMetadata target,
        @JsonProperty("cell") BenchmarkCase benchmarkCase,
        @JsonProperty("repeat") int repeat,
        @JsonProperty("startedAt") String startedAt,
        @JsonProperty("setup") Map<String, String> metadata,
        @JsonProperty("cpuLimit") int cpuLimit,
        @JsonProperty("configuration") @Nullable RunConfiguration configuration,
        @JsonProperty("warmUp") @Nullable WarmUpResult warmUp,
        @JsonProperty("life") ProcessStatistics process,
        @JsonProperty("measured") Measurement measurement,
        @JsonProperty("steps") List<Measurement> steps,
        @JsonProperty("failure") @Nullable String failure) {

    /** The metadata key for the comma-separated names of all requested targets. */
    public static final String TARGETS_KEY = "Targets";

    /** The metadata key for the description of how the CPU and memory limits were applied. */
    public static final String LIMITS_KEY = "Limits";

    /** Creates a run without measurements, for example because the target did not start or exited during warm-up. */
    public static Run createFailed(
            TargetMetadata target,
            BenchmarkCase benchmarkCase,
            int repeat,
            String startedAt,
            Map<String, String> metadata,
            int cpuLimit,
            String failure) {
        var load = new LoadResult("", 0, 0, 0, 0, Map.of(), new Latency(0, 0, 0, 0, 0, 0), Map.of(), List.of());
        var emptyMeasurement =
                new Measurement(benchmarkCase.level(), 0, load, Map.of(), List.of(), null, null, Map.of());
        var process = new ProcessStatistics(null, null, null, false);
        return new Run(
                target,
                benchmarkCase,
                repeat,
                startedAt,
                metadata,
                cpuLimit,
                null,
                null,
                process,
                emptyMeasurement,
                List.of(),
                failure);
    }

    /** {@code idleMemory} is sampled just after /ready, and {@code finalMemory} 1 s after the last request. */
    public record ProcessStatistics(
            @JsonProperty("startupMillis") @Nullable Long startupMillis,
            @JsonProperty("idle") @Nullable MemoryUsage idleMemory,
            @JsonProperty("after") @Nullable MemoryUsage finalMemory,
            @JsonProperty("survived") boolean survived) {}
}
