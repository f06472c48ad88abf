package dev.storefront.lab.statistics;

import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.inference.TTest;

/**
 * A mean, or a difference of means, with a t-distributed error. {@code degreesOfFreedom} is 0 if a sample has a single
 * value, whose variance is unknown. Samples must not be empty.
 */
public record Estimate(double value, double standardError, double degreesOfFreedom) {
    public static final int MIN_SAMPLE_SIZE = 2;

    public static Estimate ofMean(double[] sample) {
        double mean = Mean.of(sample).getAsDouble();
        return new Estimate(mean, Math.sqrt(Variance.of(sample).getAsDouble() / sample.length), sample.length - 1);
    }

    /** Estimates {@code after - before} as the paired t-test does. Values with the same index are a pair. */
    public static Estimate ofPairedDifference(double[] before, double[] after) {
        return ofMean(IntStream.range(0, before.length)
                .mapToDouble(index -> after[index] - before[index])
                .toArray());
    }

    /** Estimates {@code after - before} as Welch's t-test does. */
    public static Estimate ofIndependentDifference(double[] before, double[] after) {
        Estimate beforeMean = ofMean(before);
        Estimate afterMean = ofMean(after);
        double standardError = Math.hypot(beforeMean.standardError, afterMean.standardError);
        double minDegreesOfFreedom = Math.min(beforeMean.degreesOfFreedom, afterMean.degreesOfFreedom);
        return new Estimate(
                afterMean.value - beforeMean.value,
                standardError,
                minDegreesOfFreedom == 0 || standardError == 0
                        ? minDegreesOfFreedom
                        : TTest.withDefaults().test(after, before).getDegreesOfFreedom());
    }

    /** Returns the interval at {@code confidenceLevel}, a fraction; empty if the variance is unknown. */
    public Optional<Interval> computeInterval(double confidenceLevel) {
        if (degreesOfFreedom == 0) {
            return Optional.empty();
        }
        double margin = standardError
                * TDistribution.of(degreesOfFreedom).inverseSurvivalProbability((1 - confidenceLevel) / 2);
        return Optional.of(new Interval(value - margin, value + margin));
    }
}
