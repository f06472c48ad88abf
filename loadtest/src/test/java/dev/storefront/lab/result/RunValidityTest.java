package dev.storefront.lab.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RunValidityTest {
    private static double computeDecreasingCores(int second) {
        return 0.3 - 0.015 * second;
    }

    @Test
    void missingCallsInvalidateOnlySameWorkTargets() {
        Consumer<SampleRun> skipsPostgres = run -> run.calls = new BackendCallCounts(3000, 6000, 6000, 0);

        assertThat(validate(skipsPostgres).errors())
                .containsExactly("made 3000 Postgres calls; expected at least 6000");
        assertThat(validate(skipsPostgres.andThen(run -> run.sameWork = false)).isValid())
                .isTrue();
    }

    @Test
    void toleratesOneOpenRequestPerWrkConnection() {
        Consumer<SampleRun> wrk = run -> {
            run.generator = LoadResult.WRK;
            run.level = 1000;
        };

        // 5,000 calls are expected, minus the 2% tolerance.
        assertThat(validate(wrk.andThen(run -> run.calls = new BackendCallCounts(4900, 4900, 4900, 0)))
                        .errors())
                .isEmpty();
        assertThat(validate(wrk.andThen(run -> run.calls = new BackendCallCounts(4899, 5000, 5000, 0)))
                        .errors())
                .containsExactly("made 4899 Postgres calls; expected at least 5000");
        assertThat(validate(run -> run.calls = new BackendCallCounts(5500, 6000, 6000, 0))
                        .isValid())
                .isFalse();
    }

    @Test
    void perRequestMetricsIncludeOpenWrkRequests() {
        Run run = SampleRun.create(wrk -> {
            wrk.generator = LoadResult.WRK;
            wrk.level = 2000;
            wrk.calls = new BackendCallCounts(8000, 8000, 8000, 0);
        });

        assertThat(Metric.CPU_US_PER_REQUEST.compute(run).orElseThrow()).isCloseTo(1.2e6 / 8000, within(1e-6));
        assertThat(Metric.POSTGRES_CALLS_PER_REQUEST.compute(run)).contains(1.0);
        assertThat(Metric.RPS.compute(run)).contains(500.0);
    }

    @Test
    void extraPostgresCallOffsetsOnlyOneRedisCall() {
        assertThat(validate(run -> run.calls = new BackendCallCounts(8000, 4000, 6000, 0))
                        .errors())
                .isEmpty();
        assertThat(validate(run -> run.calls = new BackendCallCounts(7000, 4000, 6000, 0))
                        .errors())
                .containsExactly("made 4000 Redis calls; expected at least 5000");
        assertThat(validate(run -> run.calls = new BackendCallCounts(4000, 8000, 6000, 0))
                        .isValid())
                .isFalse();
        assertThat(validate(run -> run.calls = new BackendCallCounts(8000, 6000, 4000, 0))
                        .isValid())
                .isFalse();
    }

    @Test
    void failedRequestDoesNotCountAsExtraPostgresCall() {
        assertThat(validate(run -> {
                            run.endpoint = "product";
                            run.failed = 1000;
                            run.calls = new BackendCallCounts(0, 4000, 0, 0);
                        })
                        .errors())
                .contains("made 4000 Redis calls; expected at least 5000");
    }

    @Test
    void cpuDriftInvalidatesOnlyConstantProfile() {
        Consumer<SampleRun> compiling = run -> run.targetCores = RunValidityTest::computeDecreasingCores;

        assertThat(validate(compiling).errors()).singleElement().asString().contains("still drifting (-43%");
        assertThat(validate(compiling.andThen(run -> run.profile = Profile.COLD))
                        .isValid())
                .isTrue();
    }

    @Test
    void spikeOrMachineWideChangeIsNotDrift() {
        assertThat(validate(run -> run.targetCores = second -> second == 1 ? 0.9 : 0.1)
                        .isValid())
                .isTrue();
        assertThat(validate(run -> {
                            run.targetCores = RunValidityTest::computeDecreasingCores;
                            run.generatorCores = RunValidityTest::computeDecreasingCores;
                        })
                        .isValid())
                .isTrue();
    }

    @Test
    void reportsExternalBottleneckWithoutInvalidatingRun() {
        assertThat(validate(run -> run.machineBusy = 0.97))
                .isEqualTo(new RunValidity(List.of(), List.of("the machine was out of CPU"), List.of(), false));
        assertThat(validate(run -> run.mockCores = 0.95).bottlenecks()).containsExactly("the mock was out of CPU");
        assertThat(validate(run -> run.generatorCores = second -> 1.9).bottlenecks())
                .containsExactly("k6 was out of CPU");
    }

    @Test
    void capacityWithIdleServerIsLowerBound() {
        assertThat(validate(run -> run.profile = Profile.CAPACITY).bottlenecks())
                .containsExactly("the search ended before the server's CPU was saturated");
    }

    @Test
    void overloadedServerIsValidWithoutBottleneck() {
        assertThat(validate(run -> {
                    run.targetCores = second -> 1.95;
                    run.machineBusy = 1;
                    run.dropped = 900;
                }))
                .isEqualTo(new RunValidity(
                        List.of(),
                        List.of(),
                        List.of("the drift check could not run: over 1% of arrivals failed or were dropped"),
                        false));
    }

    @Test
    void processExitOrNoSuccessfulRequestInvalidatesRun() {
        assertThat(validate(run -> run.survived = false).isValid()).isFalse();
        assertThat(validate(run -> run.failed = 6000).isValid()).isFalse();
    }

    @Test
    void disqualifiesRunAboveFailureLimitOfItsProfile() {
        assertThat(validate(run -> run.failed = 4800).errors())
                .containsExactly("disqualified: 80.0% of requests failed; the limit is 1%");
        assertThat(validate(run -> run.failed = 60).disqualified()).isFalse();
        assertThat(validate(run -> run.failed = 61).disqualified()).isTrue();
        Consumer<SampleRun> stress = run -> run.profile = Profile.STRESS;
        assertThat(validate(stress.andThen(run -> run.failed = 600)).disqualified())
                .isFalse();
        assertThat(validate(stress.andThen(run -> run.failed = 601)).disqualified())
                .isTrue();
    }

    @Test
    void notesOnlyTargetWhoseCallsDifferFromMajority() {
        Run outlier = SampleRun.create(run -> {
            run.target = "java-same-work";
            run.calls = new BackendCallCounts(8400, 6000, 6000, 0);
        });
        List<Run> runs = List.of(
                outlier, SampleRun.createWithCpuCost("go", 200, 1), SampleRun.createWithCpuCost("rust", 100, 1));

        assertThat(runs)
                .map(run -> RunValidity.of(run, runs).notes())
                .containsExactly(
                        List.of("Postgres calls per request differ: 1.40 against 1.00 for other same-work targets"),
                        List.of(),
                        List.of());
    }

    @Test
    void notesUnstableWarmUpWithoutInvalidatingRun() {
        assertThat(validate(run -> run.warmUp = new WarmUpResult(90, false, List.of())))
                .isEqualTo(new RunValidity(
                        List.of(), List.of(), List.of("CPU per request was not stable after 90 s of warm-up"), false));
    }

    private static RunValidity validate(Consumer<SampleRun> changes) {
        return RunValidity.of(SampleRun.create(changes));
    }
}
