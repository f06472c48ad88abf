package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.MedianRange;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The measurements from which cost.js sizes a deployment. {@code cpuInterval} is empty with one repeat. {@code
 * otherLoads} are the target's results at fixed rates in the same scenario.
 */
record CostInput(
        @JsonProperty("name") String name,
        @JsonProperty("sameWork") boolean sameWork,
        @JsonProperty("cpuMicros") double cpuMicros,
        @JsonProperty("cpuInterval") List<Double> cpuInterval,
        @JsonProperty("peakMib") double peakMib,
        @JsonProperty("instanceCores") int instanceCores,
        @JsonProperty("load") Load load,
        @JsonProperty("otherLoads") List<Load> otherLoads) {

    record Load(
            @JsonProperty("rate") double rate,
            @JsonProperty("p99Millis") double p99Millis,
            @JsonProperty("lostRequests") boolean lostRequests,
            @JsonProperty("bottlenecked") boolean bottlenecked) {}

    /** {@code allSeries} are those of every case and target. */
    static Optional<CostInput> of(Series series, List<Series> allSeries) {
        List<Load> otherLoads = allSeries.stream()
                .filter(other -> other.getName().equals(series.getName())
                        && other.benchmarkCase()
                                .scenario()
                                .equals(series.benchmarkCase().scenario()))
                .flatMap(CostInput::streamFixedRateLoads)
                .toList();
        return CpuEstimate.of(series)
                .map(cpu -> new CostInput(
                        series.getName(),
                        series.target().sameWork(),
                        cpu.getMicros(),
                        cpu.computeInterval().stream()
                                .flatMap(interval -> Stream.of(interval.lower(), interval.upper()))
                                .toList(),
                        computeMedian(series, Metric.MEM_MAX_MIB),
                        series.getMedianRun().cpuLimit(),
                        createLoad(series),
                        otherLoads));
    }

    private static Stream<Load> streamFixedRateLoads(Series series) {
        if (series.benchmarkCase().profile() == Profile.CONSTANT) {
            return series.getValidRuns().isEmpty() && !series.isDisqualified()
                    ? Stream.empty()
                    : Stream.of(createLoad(series));
        }
        return series.getMedianRun().steps().stream()
                .map(step -> new Load(
                        step.level(),
                        step.load().latency().p99(),
                        step.load().getLossFraction() >= LoadResult.MAX_LOSS_FRACTION,
                        series.isBottlenecked()));
    }

    private static Load createLoad(Series series) {
        return new Load(
                series.benchmarkCase().profile() == Profile.CONSTANT
                        ? series.benchmarkCase().level()
                        : computeMedian(series, Metric.RPS),
                computeMedian(series, Metric.P99_MS),
                series.isDisqualified() || series.hasLostRequests(),
                series.isBottlenecked());
    }

    private static double computeMedian(Series series, Metric metric) {
        return series.computeRange(metric::compute).map(MedianRange::median).orElse(0.0);
    }
}
