package dev.storefront.lab.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The experiments of {@code make chaos}, shortened, with time limits that only a hang would exceed. */
class FaultExperimentTest {
    private static final ExperimentLimits RELAXED_LIMITS = new ExperimentLimits(
            Duration.ofSeconds(2),
            2000,
            500,
            Duration.ofSeconds(10),
            Duration.ofSeconds(3),
            Duration.ofMillis(1500),
            Duration.ofMillis(80), // Below the Redis command timeout.
            Duration.ofSeconds(15),
            128, // The JVM is still growing after the short warm-up.
            0.4,
            6500);

    private static ChaosRunner runner;

    @BeforeAll
    static void startTwoInstancesUnderLoad() {
        runner = new ChaosRunner(60, RELAXED_LIMITS);
    }

    @AfterAll
    static void stopInstances() {
        runner.close();
    }

    @Test
    void keepsReleasedFaultNames() {
        assertThat(Fault.listAll())
                .map(Fault::name)
                .contains(
                        "redis-stopped",
                        "redis-frozen",
                        "redis-flushed",
                        "redis-full",
                        "postgres-stopped",
                        "postgres-frozen",
                        "postgres-restarted",
                        "table-locked",
                        "feed-cut",
                        "feed-hung",
                        "upstream-slow",
                        "upstream-down",
                        "upstream-rubbish",
                        "upstream-idle-close",
                        "requests-abandoned",
                        "slow-connections",
                        "oversized-requests",
                        "overload",
                        "sigterm",
                        "redis-absent-at-start");
    }

    @Test
    void reportsViolationWhenMedianHasNoSamples() {
        var experiment = runner.createExperiment();

        experiment.expectNoDelay(List.of(), 0, Duration.ofSeconds(2).toNanos());

        assertThat(experiment.getViolations()).singleElement().asString().startsWith("no product request was sent");
    }

    static List<Fault> listFaults() {
        return Fault.listAll();
    }

    @Test
    void responsesAreValidWhilePricesChangeWithoutFault() {
        assertThat(runner.getBaselineResult().violations()).isEmpty();
        assertThat(runner.getBaselineResult().priceChangeCount()).isPositive();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("listFaults")
    void behavesAsExpectedDuringFault(Fault fault) {
        FaultExperiment.ExperimentResult experimentResult = runner.run(fault);

        assertThat(experimentResult.violations()).as(fault.name()).isEmpty();
        assertThat(experimentResult.results()).anyMatch(result -> !result.isFailure());
    }
}
