package dev.storefront.lab.result;

import java.util.Optional;
import java.util.stream.DoubleStream;

/** The median of some values, and their range. */
public record MedianRange(double median, double min, double max) {
    public static Optional<MedianRange> of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int count = sorted.length;
        return count == 0
                ? Optional.empty()
                : Optional.of(new MedianRange(
                        (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1]));
    }

    public double getWidth() {
        return max - min;
    }
}
