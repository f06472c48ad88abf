package dev.storefront.lab.report;

import dev.storefront.lab.report.Comparison.Result;
import dev.storefront.lab.statistics.Estimate;
import dev.storefront.lab.statistics.Interval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The test of one metric of one series. Changes are in percent of the value before. */
record MetricChange(
        Series series, ComparedMetric metric, RunSamples samples, double confidenceLevel, double thresholdPercent) {
    static final List<String> HEADINGS =
            List.of("Run", "Metric", "Before", "After", "Change", "Interval", "Test", "Result");

    /** A change must be both significant and beyond the threshold. */
    Result classify() {
        Optional<Interval> interval = computeInterval();
        if (interval.isEmpty()) {
            return Result.INCONCLUSIVE;
        }
        double threshold = metric.adjustThreshold(thresholdPercent);
        double degradation = metric.isHigherBetter() ? -computeChange() : computeChange();
        Interval bounds = metric.isHigherBetter()
                ? new Interval(-interval.get().upper(), -interval.get().lower())
                : interval.get();
        if (bounds.lower() > 0 && degradation > threshold) {
            return Result.REGRESSION;
        }
        if (bounds.upper() < 0 && degradation < -threshold) {
            return Result.IMPROVEMENT;
        }
        return bounds.upper() <= threshold ? Result.NO_REGRESSION : Result.INCONCLUSIVE;
    }

    Optional<Interval> computeInterval() {
        return samples.estimateDifference()
                .computeInterval(confidenceLevel)
                .map(interval -> interval.map(metric::toPercentChange));
    }

    List<String> toRow() {
        Optional<Interval> interval = computeInterval();
        return Stream.of(
                        series.getTitle(),
                        metric.getHeading(),
                        metric.formatValue(computeMean(samples.before())),
                        metric.formatValue(computeMean(samples.after())),
                        metric.formatChange(computeChange()),
                        interval.map(bounds -> metric.formatChange(bounds.lower()) + " to "
                                        + metric.formatChange(bounds.upper()))
                                .orElse("too few repeats"),
                        interval.isEmpty()
                                ? "none"
                                : String.format(
                                        Locale.ROOT,
                                        "%s, n=%d, %.1f%%",
                                        samples.paired() ? "paired" : "Welch",
                                        samples.getRepeatCount(),
                                        100 * confidenceLevel),
                        classify().getLabel())
                .toList();
    }

    Map<String, Object> toJsonFields() {
        var fields = new LinkedHashMap<String, Object>(series.toJsonFields());
        fields.put("metric", metric.getId());
        fields.put("before", computeMean(samples.before()));
        fields.put("after", computeMean(samples.after()));
        fields.put("change_pct", computeChange());
        fields.put("repeats", samples.getRepeatCount());
        computeInterval().ifPresent(interval -> {
            fields.put("interval_pct", List.of(interval.lower(), interval.upper()));
            fields.put("confidence_level", confidenceLevel);
            fields.put("test", samples.paired() ? "paired" : "welch");
        });
        fields.put("result", classify().getId());
        return fields;
    }

    private double computeChange() {
        return metric.toPercentChange(samples.estimateDifference().value());
    }

    private double computeMean(List<Double> scaledValues) {
        return metric.unscale(Estimate.ofMean(RunSamples.toArray(scaledValues)).value());
    }
}
