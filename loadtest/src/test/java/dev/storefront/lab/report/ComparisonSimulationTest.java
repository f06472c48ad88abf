package dev.storefront.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.SampleRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulates interleaved runs whose metrics have log-normal noise, on a machine whose speed is a random walk. */
class ComparisonSimulationTest {
    private static final int TRIAL_COUNT = 500;
    private static final double DRIFT_PER_RUN = 0.03;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0.05,6,1", "0.10,6,1", "0.15,6,1", "0.15,3,1", "0.15,6,4"})
    void identicalBuildsRarelyFail(double noise, int repeatCount, int targetCount) {
        // The bound of 5%, plus two standard errors of the simulation.
        assertThat(simulateFailureRate(1, noise, repeatCount, targetCount)).isLessThan(0.07);
    }

    @ParameterizedTest
    @CsvSource({"0.05,6,0.98", "0.10,6,0.75", "0.10,10,0.93", "0.15,6,0.45", "0.15,16,0.90"})
    void detectsTwentyPercentSlowdown(double noise, int repeatCount, double minPower) {
        assertThat(simulateFailureRate(1.2, noise, repeatCount, 1)).isGreaterThan(minPower);
    }

    private double simulateFailureRate(double slowdown, double noise, int repeatCount, int targetCount) {
        return IntStream.range(0, TRIAL_COUNT)
                .map(_ -> simulateComparison(slowdown, noise, repeatCount, targetCount)
                        .getExitCode())
                .average()
                .orElseThrow();
    }

    private Comparison simulateComparison(double slowdown, double noise, int repeatCount, int targetCount) {
        List<Run> before = new ArrayList<>();
        List<Run> after = new ArrayList<>();
        double logSpeed = 0;
        for (int index = 0; index < 2 * repeatCount * targetCount; index++) {
            boolean isAfter = index % 4 == 1 || index % 4 == 2;
            logSpeed += random.nextGaussian(0, DRIFT_PER_RUN);
            double cores = 0.1 * (isAfter ? slowdown : 1) * Math.exp(random.nextGaussian(logSpeed, noise));
            int runIndex = index;
            (isAfter ? after : before).add(SampleRun.create(run -> {
                run.target = "target-" + runIndex / 2 % targetCount;
                run.startedAt = Instant.EPOCH.plusSeconds(60L * runIndex);
                run.targetCores = _ -> cores;
                run.p99Millis *= Math.exp(random.nextGaussian(0, 3 * noise));
                run.residentMib *= Math.exp(random.nextGaussian(0, noise));
            }));
        }
        return Comparison.of(before, after, 5);
    }
}
