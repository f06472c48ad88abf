package dev.storefront.lab.statistics;

import java.util.function.DoubleUnaryOperator;

/** A two-sided confidence interval. */
public record Interval(double lower, double upper) {
    /** Applies an increasing {@code function} to both bounds. */
    public Interval map(DoubleUnaryOperator function) {
        return new Interval(function.applyAsDouble(lower), function.applyAsDouble(upper));
    }
}
