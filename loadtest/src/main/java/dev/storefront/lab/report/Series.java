package dev.storefront.lab.report;

import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Latency;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.MedianRange;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import dev.storefront.lab.result.TargetMetadata;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The repeats of one case on one target. */
record Series(TargetMetadata target, BenchmarkCase benchmarkCase, List<Run> runs) {
    /** Orders cases by first execution, with cold starts last, and targets by {@link TargetMetadata#REPORT_ORDER}. */
    static Map<BenchmarkCase, List<Series>> groupByCase(List<Run> runs) {
        var seriesByCase = new LinkedHashMap<BenchmarkCase, List<Series>>();
        List<BenchmarkCase> order = runs.stream()
                .map(Run::benchmarkCase)
                .distinct()
                .sorted(Comparator.comparing(benchmarkCase -> benchmarkCase.profile() == Profile.COLD))
                .toList();
        for (BenchmarkCase benchmarkCase : order) {
            var byTarget = new TreeMap<TargetMetadata, List<Run>>(TargetMetadata.REPORT_ORDER);
            runs.stream()
                    .filter(run -> run.benchmarkCase().equals(benchmarkCase))
                    .forEach(run -> byTarget.computeIfAbsent(run.target(), _ -> new ArrayList<>())
                            .add(run));
            seriesByCase.put(
                    benchmarkCase,
                    byTarget.entrySet().stream()
                            .map(entry -> new Series(entry.getKey(), benchmarkCase, entry.getValue()))
                            .toList());
        }
        return seriesByCase;
    }

    String getName() {
        return target.name();
    }

    /** Returns the name, with any reason that the row is not ranked. */
    String getLabel() {
        String status = isDisqualified() ? ", disqualified" : isComparable() ? "" : ", invalid";
        return getName() + (target.sameWork() ? "" : " (not like for like)") + status;
    }

    String getTitle() {
        return getName() + ": " + benchmarkCase.getTitle();
    }

    /** Returns the fields that identify this series in a comparison's JSON. */
    Map<String, Object> toJsonFields() {
        var fields = new LinkedHashMap<String, Object>();
        fields.put("target", getName());
        fields.put("scenario", benchmarkCase.scenario());
        fields.put("profile", benchmarkCase.profile().getId());
        fields.put("level", benchmarkCase.level());
        fields.put("duration_s", benchmarkCase.seconds());
        return fields;
    }

    List<Run> getValidRuns() {
        return runs.stream().filter(run -> RunValidity.of(run).isValid()).toList();
    }

    /** One disqualified repeat disqualifies the series, because its other repeats would hide the failures. */
    boolean isDisqualified() {
        return runs.stream().anyMatch(run -> RunValidity.of(run).disqualified());
    }

    boolean isComparable() {
        return !isDisqualified() && !getValidRuns().isEmpty();
    }

    boolean hasLostRequests() {
        return getLossFraction().median() >= LoadResult.MAX_LOSS_FRACTION;
    }

    boolean isBottlenecked() {
        return getDisplayedRuns().stream()
                .anyMatch(run -> !RunValidity.of(run).bottlenecks().isEmpty());
    }

    /** Returns the valid runs, or all runs if none is valid. Such a row is labeled invalid and has no ratios. */
    List<Run> getDisplayedRuns() {
        return getValidRuns().isEmpty() ? runs : getValidRuns();
    }

    Optional<MedianRange> getValidRange(Metric metric) {
        return getValidRuns().isEmpty() ? Optional.empty() : computeRange(metric::compute);
    }

    Optional<MedianRange> computeRange(Function<Run, Optional<Double>> accessor) {
        return MedianRange.of(getDisplayedRuns().stream()
                .flatMap(run -> accessor.apply(run).stream())
                .mapToDouble(Double::doubleValue));
    }

    Optional<Double> getEndpointLatency(String endpoint, ToDoubleFunction<Latency> percentile) {
        return computeRange(run -> Optional.ofNullable(
                                run.measurement().load().latencyByEndpoint().get(endpoint))
                        .map(percentile::applyAsDouble))
                .map(MedianRange::median);
    }

    /** Returns the fraction of arrivals that failed or were dropped; 0 for a run without measurements. */
    MedianRange getLossFraction() {
        return computeRange(run -> Optional.of(
                        run.failure() == null ? run.measurement().load().getLossFraction() : 0))
                .orElseThrow();
    }

    /** Returns the endpoints of all runs, because a run without measurements has none. */
    static List<String> listEndpoints(List<Series> allSeries) {
        return allSeries.stream()
                .flatMap(series -> series.runs.stream())
                .flatMap(run -> run.measurement().load().latencyByEndpoint().keySet().stream())
                .distinct()
                .toList();
    }

    /** Returns the run with the median CPU per request, which time-series charts display. */
    Run getMedianRun() {
        List<Run> sorted = getDisplayedRuns().stream()
                .sorted(Comparator.comparing(
                        run -> Metric.CPU_US_PER_REQUEST.compute(run).orElse(0.0)))
                .toList();
        return sorted.get((sorted.size() - 1) / 2);
    }

    /** Returns the marker for a metric that an external bottleneck limited, or an empty string. */
    String getBottleneckMarker(Metric metric) {
        return metric.isAffectedByBottlenecks() && isBottlenecked() ? " †" : "";
    }
}
