package dev.storefront.lab.bench;

import dev.storefront.lab.result.Measurement;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** Finds the highest sustained rate: doubles the rate until a step fails, then bisects. */
final class CapacitySearch {
    private static final double PRECISION = 0.125;
    private static final int MAX_STEPS = 12;

    private CapacitySearch() {}

    /** Tries rates until the result is within {@link #PRECISION}. */
    static void run(int firstRate, IntPredicate isSustained) {
        int maxSustainedRate = 0;
        int minFailedRate = Integer.MAX_VALUE;
        int rate = firstRate;
        for (int step = 0;
                step < MAX_STEPS && minFailedRate - maxSustainedRate > Math.max(1, maxSustainedRate * PRECISION);
                step++) {
            if (isSustained.test(rate)) {
                maxSustainedRate = rate;
            } else {
                minFailedRate = rate;
            }
            rate = minFailedRate == Integer.MAX_VALUE ? 2 * maxSustainedRate : (maxSustainedRate + minFailedRate) / 2;
        }
    }

    /** Returns the highest sustained step, or the lowest step if none was sustained. */
    static Measurement selectBestStep(List<Measurement> steps) {
        Comparator<Measurement> byRate = Comparator.comparingInt(Measurement::level);
        return steps.stream()
                .filter(step -> step.load().isSustained())
                .max(byRate)
                .orElseGet(() -> Collections.min(steps, byRate));
    }
}
