package dev.storefront.lab.chaos;

import dev.storefront.launcher.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs experiments in sequence under constant load. The first is a baseline without a fault. */
final class ChaosRunner implements AutoCloseable {
    private final ChaosTestEnvironment testEnvironment;
    private final ExperimentLimits limits;
    private final BackgroundLoad load;
    private final FaultExperiment.ExperimentResult baselineResult;

    ChaosRunner(int rate, ExperimentLimits limits) {
        this.limits = limits;
        testEnvironment = new ChaosTestEnvironment();
        load = new BackgroundLoad(testEnvironment, rate);
        List<RequestResult> warmUpResults = warmUp();
        baselineResult = run(new Fault("none", Fault.ExpectedBehavior.NO_FAILURE, experiment -> {
            warmUpResults.forEach(experiment::expectValid);
            LoadScheduler.sleepFor(limits.faultDuration().dividedBy(2));
        }));
    }

    /** The lab's JVM also starts cold, so its first responses are validated but their latency is not checked. */
    private List<RequestResult> warmUp() {
        var results = new ArrayList<RequestResult>();
        Polling.waitUntil(Duration.ofSeconds(30), () -> {
            LoadScheduler.sleepFor(limits.faultDuration().dividedBy(4));
            List<RequestResult> latest = load.drainResults();
            results.addAll(latest);
            return !latest.isEmpty()
                    && latest.stream().allMatch(result -> result.latency().compareTo(limits.maxAddedLatency()) < 0);
        });
        return results;
    }

    FaultExperiment.ExperimentResult getBaselineResult() {
        return baselineResult;
    }

    FaultExperiment.ExperimentResult run(Fault fault) {
        return createExperiment().run(fault, load);
    }

    FaultExperiment createExperiment() {
        return new FaultExperiment(testEnvironment, limits);
    }

    @Override
    public void close() {
        load.close();
        testEnvironment.close();
    }
}
