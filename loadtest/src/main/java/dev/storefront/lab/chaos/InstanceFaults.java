package dev.storefront.lab.chaos;

import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.NO_FAILURE;

import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Faults that need an instance to stop or start. */
final class InstanceFaults {
    // With this limit and delay, capacity is low enough for any machine to generate three times the load.
    private static final int ADMISSION_LIMIT = 32;
    private static final String UPSTREAM_DELAY = "{\"latency_ms\":120}";

    private InstanceFaults() {}

    static List<Fault> listAll() {
        return List.of(
                new Fault("overload", NO_FAILURE, InstanceFaults::overloadInstance),
                new Fault("sigterm", NO_FAILURE, InstanceFaults::sendSigterm),
                new Fault("redis-absent-at-start", NO_FAILURE, InstanceFaults::startWithoutRedis));
    }

    /** Uses a separate instance, because the low admission limit would affect the other experiments. */
    private static void overloadInstance(FaultExperiment experiment) {
        ChaosTestEnvironment testEnvironment = experiment.testEnvironment;
        try (ServiceInstance limitedInstance =
                testEnvironment.startInstance("java", "limited", Map.of("MAX_IN_FLIGHT", "" + ADMISSION_LIMIT))) {
            testEnvironment.setMockFaults(UPSTREAM_DELAY);
            Duration duration = experiment.limits.faultDuration();
            runClosedLoop(
                    testEnvironment,
                    limitedInstance,
                    duration.dividedBy(4)); // Opens the connections before the peak is measured.
            List<RequestResult> peakResults = runClosedLoop(testEnvironment, limitedInstance, duration);
            peakResults.forEach(experiment::expectValid);
            double peak = computeThroughput(peakResults, duration);
            experiment.expect(peak > 0, "no request succeeded at the admission limit");
            var pendingResults = new ArrayList<CompletableFuture<RequestResult>>();
            LoadScheduler.runAtRate(
                    3 * peak + 1,
                    duration,
                    iteration -> pendingResults.add(testEnvironment.client.sendAndValidate(
                            limitedInstance.getUrl(), testEnvironment.requestGenerator.createCheckoutRequest())));
            List<RequestResult> results =
                    pendingResults.stream().map(CompletableFuture::join).toList();
            testEnvironment.setMockFaults("{}");

            results.forEach(experiment::expectValid);
            List<RequestResult> rejected =
                    results.stream().filter(RequestResult::isFailure).toList();
            experiment.expect(!rejected.isEmpty(), "no request was rejected");
            for (RequestResult result : rejected) {
                experiment.expect(result.status() == 503, result.describe());
                experiment.expectWithin(result.latency(), experiment.limits.maxRejectionLatency(), "rejection latency");
            }
            double throughputFraction = computeThroughput(results, duration) / peak;
            long mib = limitedInstance.readResidentMib();
            experiment.expect(
                    throughputFraction >= experiment.limits.minThroughputFraction(),
                    "throughput under overload is " + throughputFraction + " of the peak; expected at least "
                            + experiment.limits.minThroughputFraction());
            experiment.expect(
                    mib <= ExperimentLimits.MAX_MEMORY_MIB,
                    "memory exceeded " + ExperimentLimits.MAX_MEMORY_MIB + " MiB");
            experiment.addDiagnostic("throughput %.0f%% of %.0f/s, rejected %d, %d MiB"
                    .formatted(100 * throughputFraction, peak, rejected.size(), mib));
            limitedInstance.getProcess().kill();
        }
    }

    /** Runs {@link #ADMISSION_LIMIT} closed-loop users for {@code duration}. */
    private static List<RequestResult> runClosedLoop(
            ChaosTestEnvironment testEnvironment, ServiceInstance instance, Duration duration) {
        Queue<RequestResult> results = new ConcurrentLinkedQueue<>();
        long start = System.nanoTime();
        Runnable user = () -> {
            while (LoadScheduler.getElapsedSince(start).compareTo(duration) < 0) {
                results.add(testEnvironment
                        .client
                        .sendAndValidate(instance.getUrl(), testEnvironment.requestGenerator.createCheckoutRequest())
                        .join());
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(user, task -> LoadScheduler.startThread("user", task)))
                .limit(ADMISSION_LIMIT)
                .toList()
                .forEach(CompletableFuture::join);
        return List.copyOf(results);
    }

    private static double computeThroughput(List<RequestResult> results, Duration duration) {
        return results.stream().filter(result -> !result.isFailure()).count() * 1000.0 / duration.toMillis();
    }

    /** Requests are sent until /ready fails, as by a load balancer, and a slow upstream keeps some in flight. */
    private static void sendSigterm(FaultExperiment experiment) {
        ChaosTestEnvironment testEnvironment = experiment.testEnvironment;
        ServiceInstance instance = testEnvironment.instances.getFirst();
        String readyUrl = instance.getUrl() + "/ready";
        testEnvironment.setMockFaults("{\"latency_ms\":800}");
        LoadScheduler.sleepFor(Duration.ofMillis(200));
        instance.getProcess().terminate();
        var status = new AtomicInteger();
        Polling.waitUntil(experiment.limits.maxLatency(), () -> {
            status.set(HttpProbe.getStatus(readyUrl));
            return status.get() != 200;
        });
        experiment.expect(status.get() == 503, "/ready returned " + status + " after SIGTERM; expected 503");
        LoadScheduler.sleepFor(Duration.ofMillis(200));
        testEnvironment.activeInstances.remove(instance);
        experiment.expect(
                Polling.waitUntil(
                        Duration.ofSeconds(20), () -> !instance.getProcess().isAlive()),
                "the instance did not exit");
        testEnvironment.setMockFaults("{}");
        instance.restart();
        testEnvironment.activeInstances.add(instance);
    }

    private static void startWithoutRedis(FaultExperiment experiment) {
        ChaosTestEnvironment testEnvironment = experiment.testEnvironment;
        ServiceInstance instance = testEnvironment.instances.get(1);
        testEnvironment.activeInstances.remove(instance);
        testEnvironment.stack.getRedis().stop();
        instance.restart();
        testEnvironment.activeInstances.add(instance);
        experiment.sustainFault();
        testEnvironment.stack.getRedis().restart();
    }
}
