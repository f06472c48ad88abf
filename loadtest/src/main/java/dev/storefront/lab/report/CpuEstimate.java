package dev.storefront.lab.report;

import dev.storefront.lab.statistics.Estimate;
import dev.storefront.lab.statistics.Interval;
import java.util.List;
import java.util.Optional;

/** A series' CPU per request: the geometric mean of its valid runs, whose logarithms are {@code logValues}. */
record CpuEstimate(Series series, List<Double> logValues) {
    private static final double CONFIDENCE_LEVEL = 0.95;

    /** Returns empty if the series is disqualified, or has no valid run with measured CPU. */
    static Optional<CpuEstimate> of(Series series) {
        List<Double> logValues = series.getValidRuns().stream()
                .flatMap(run -> ComparedMetric.CPU.computeScaledValue(run).stream())
                .toList();
        return logValues.isEmpty() || series.isDisqualified()
                ? Optional.empty()
                : Optional.of(new CpuEstimate(series, logValues));
    }

    double getMicros() {
        return Math.exp(estimateLogMean().value());
    }

    Optional<Interval> computeInterval() {
        return estimateLogMean().computeInterval(CONFIDENCE_LEVEL).map(interval -> interval.map(Math::exp));
    }

    /** Whether Welch's test shows that this series uses less CPU than {@code other}. */
    boolean isSignificantlyBelow(CpuEstimate other) {
        return new RunSamples(logValues, other.logValues, false)
                .estimateDifference()
                .computeInterval(CONFIDENCE_LEVEL)
                .filter(interval -> interval.lower() > 0)
                .isPresent();
    }

    private Estimate estimateLogMean() {
        return Estimate.ofMean(RunSamples.toArray(logValues));
    }
}
