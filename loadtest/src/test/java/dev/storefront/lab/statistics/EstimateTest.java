package dev.storefront.lab.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EstimateTest {
    private static final double[] BEFORE = {10, 20, 30};

    @Test
    void meanIntervalUsesStudentQuantile() {
        // The standard error is 10 / sqrt(3), and t(0.975, 2) is 4.3027.
        Interval interval = Estimate.ofMean(BEFORE).computeInterval(0.95).orElseThrow();

        assertThat(interval.lower()).isCloseTo(20 - 24.841, within(0.001));
        assertThat(interval.upper()).isCloseTo(20 + 24.841, within(0.001));
    }

    @Test
    void pairingRemovesCommonVariation() {
        double[] after = {11, 22, 33};

        assertThat(Estimate.ofPairedDifference(BEFORE, after).standardError())
                .isCloseTo(Math.sqrt(1.0 / 3), within(1e-9));
        assertThat(Estimate.ofIndependentDifference(BEFORE, after).standardError())
                .isCloseTo(Math.sqrt((100.0 + 121) / 3), within(1e-9));
    }

    @Test
    void independentDifferenceUsesWelchDegreesOfFreedom() {
        // With variances 100 and 400: 2 * 500^2 / (100^2 + 400^2).
        Estimate difference = Estimate.ofIndependentDifference(BEFORE, new double[] {10, 30, 50});

        assertThat(difference.value()).isEqualTo(10);
        assertThat(difference.degreesOfFreedom()).isCloseTo(50.0 / 17, within(1e-9));
    }

    @Test
    void singleValueHasNoInterval() {
        assertThat(Estimate.ofMean(new double[] {1}).computeInterval(0.95)).isEmpty();
        assertThat(Estimate.ofIndependentDifference(BEFORE, new double[] {1}).computeInterval(0.95))
                .isEmpty();
    }

    @Test
    void constantSamplesHaveZeroWidthInterval() {
        assertThat(Estimate.ofIndependentDifference(new double[] {1, 1}, new double[] {3, 3})
                        .computeInterval(0.95))
                .contains(new Interval(2, 2));
    }
}
