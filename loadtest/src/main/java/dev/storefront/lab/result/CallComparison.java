package dev.storefront.lab.result;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares a run's backend calls per request with those of the other same-work targets in the same case. */
final class CallComparison {
    private static final double RELATIVE_TOLERANCE = 0.05;
    private static final double ABSOLUTE_TOLERANCE = 0.03;

    private CallComparison() {}

    /** A difference counts if it is from most of the other targets, so that one outlier does not mark the rest. */
    static List<String> findDifferences(Run run, Collection<Run> allRuns) {
        if (!isComparable(run)) {
            return List.of();
        }
        Collection<List<Run>> runsByTarget = allRuns.stream()
                .filter(other -> other.benchmarkCase().equals(run.benchmarkCase())
                        && !other.target().name().equals(run.target().name())
                        && isComparable(other))
                .collect(groupingBy(other -> other.target().name()))
                .values();
        return Stream.of(
                        Metric.POSTGRES_CALLS_PER_REQUEST,
                        Metric.REDIS_CALLS_PER_REQUEST,
                        Metric.UPSTREAM_CALLS_PER_REQUEST,
                        Metric.WAREHOUSE_CALLS_PER_REQUEST)
                .flatMap(metric -> findDifference(metric, run, runsByTarget).stream())
                .toList();
    }

    private static boolean isComparable(Run run) {
        return run.target().sameWork() && run.measurement().calls() != null && !RunValidity.exceedsFailureLimit(run);
    }

    private static Optional<String> findDifference(Metric metric, Run run, Collection<List<Run>> runsByTarget) {
        double actual = metric.compute(run).orElseThrow();
        List<Double> differing = runsByTarget.stream()
                .map(runs -> computeMedian(runs.stream().flatMap(other -> metric.compute(other).stream())))
                .filter(other -> Math.abs(actual - other)
                        > Math.max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * Math.min(actual, other)))
                .toList();
        return 2 * differing.size() > runsByTarget.size()
                ? Optional.of(metric.getHeading() + " per request differ: " + metric.format(actual) + " against "
                        + metric.format(computeMedian(differing.stream())) + " for other same-work targets")
                : Optional.empty();
    }

    private static double computeMedian(Stream<Double> values) {
        return MedianRange.of(values.mapToDouble(Double::doubleValue))
                .orElseThrow()
                .median();
    }
}
