package dev.storefront.lab.report;

import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.Run;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A metric that a comparison tests, and its scale. Noise is proportional to the value, so a {@link Metric} is tested on
 * its logarithm. The loss fraction is usually 0, so it is tested on its value.
 */
enum ComparedMetric {
    CPU(Metric.CPU_US_PER_REQUEST),
    P99(Metric.P99_MS),
    MEMORY(Metric.MEM_AVG_MIB),
    THROUGHPUT(Metric.RPS),
    CAPACITY(Metric.CAPACITY_RPS),
    LOSS(null);

    /** Replaces 0, such as the capacity of a target that sustained no rate, which has no logarithm. */
    private static final double MIN_VALUE = 1e-3;

    /** A capacity search stops within an eighth of the rate, so a smaller change is rounding. */
    private static final double CAPACITY_RESOLUTION_PERCENT = 12.5;

    private final @Nullable Metric metric;

    ComparedMetric(@Nullable Metric metric) {
        this.metric = metric;
    }

    boolean appliesTo(Profile profile) {
        return switch (this) {
            case THROUGHPUT -> profile == Profile.SATURATION;
            case CAPACITY -> profile == Profile.CAPACITY;
            default -> true;
        };
    }

    boolean isHigherBetter() {
        return this == THROUGHPUT || this == CAPACITY;
    }

    String getId() {
        return metric == null ? "loss_pct" : metric.getColumnName();
    }

    String getHeading() {
        return metric == null ? "Failed or dropped %" : metric.getHeading();
    }

    Optional<Double> computeScaledValue(Run run) {
        return metric == null
                ? Optional.of(100 * run.measurement().load().getLossFraction())
                : metric.compute(run).map(value -> Math.log(Math.max(MIN_VALUE, value)));
    }

    double unscale(double scaledValue) {
        return metric == null ? scaledValue : Math.exp(scaledValue);
    }

    /** Converts a difference of scaled values to percent, or to percentage points for {@link #LOSS}. */
    double toPercentChange(double difference) {
        return metric == null ? difference : 100 * Math.expm1(difference);
    }

    double adjustThreshold(double thresholdPercent) {
        return switch (this) {
            case LOSS -> 100 * LoadResult.MAX_LOSS_FRACTION;
            case CAPACITY -> Math.max(thresholdPercent, CAPACITY_RESOLUTION_PERCENT);
            default -> thresholdPercent;
        };
    }

    String formatValue(double value) {
        return metric == null ? String.format(Locale.ROOT, "%.2f", value) : metric.format(value);
    }

    String formatChange(double change) {
        return metric == null
                ? String.format(Locale.ROOT, "%+.2f points", change)
                : String.format(Locale.ROOT, "%+,.1f%%", change);
    }
}
