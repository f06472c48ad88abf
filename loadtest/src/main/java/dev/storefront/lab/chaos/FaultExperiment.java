package dev.storefront.lab.chaos;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.storefront.launcher.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One fault under load, and the validation of every response until the service is healthy again. */
final class FaultExperiment {
    private static final Duration FAULT_DETECTION_TIME = Duration.ofMillis(500);
    private static final Duration RECOVERY_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_LOG_LINES = 100;

    /** {@code violations} has one message for each failed expectation. */
    record ExperimentResult(
            List<RequestResult> results,
            int priceChangeCount,
            Duration maxLatency,
            Duration maxStaleness,
            Duration recoveryTime,
            List<String> diagnostics,
            List<String> violations) {}

    final ChaosTestEnvironment testEnvironment;
    final ExperimentLimits limits;
    private final List<String> diagnostics = new ArrayList<>();
    private final List<String> violations = Collections.synchronizedList(new ArrayList<>());
    private boolean faultSustained;

    FaultExperiment(ChaosTestEnvironment testEnvironment, ExperimentLimits limits) {
        this.testEnvironment = testEnvironment;
        this.limits = limits;
    }

    ExperimentResult run(Fault fault, BackgroundLoad load) {
        if (fault.expectedBehavior() == Fault.ExpectedBehavior.NO_FAILURE_OR_DELAY) {
            LoadScheduler.sleepFor(limits.faultDuration().dividedBy(4)); // Measures the baseline latencies.
        }
        long faultStartNanos = System.nanoTime();
        fault.injector().accept(this);
        long faultEndNanos = System.nanoTime();
        expect(Polling.waitUntil(RECOVERY_TIMEOUT, testEnvironment::isHealthy), "the service did not become healthy");
        Duration timeToHealthy = LoadScheduler.getElapsedSince(faultEndNanos);
        LoadScheduler.sleepFor(limits.faultDuration().dividedBy(4));
        List<RequestResult> results = load.drainResults();

        List<RequestResult> failures =
                results.stream().filter(RequestResult::isFailure).toList();
        Duration recoveryTime = findMax(Stream.concat(
                Stream.of(timeToHealthy),
                failures.stream().map(failure -> Duration.ofNanos(failure.sentAtNanos() - faultEndNanos))));
        Duration maxLatency = findMax(results.stream().map(RequestResult::latency));
        expect(failures.size() < results.size(), "no request succeeded");
        results.forEach(this::expectValid);
        failures.forEach(result -> expect(fault.expectedBehavior().allowsFailure(result), result.describe()));
        expectWithin(maxLatency, limits.maxLatency(), "maximum latency");
        expectWithin(recoveryTime, limits.maxRecoveryTime(), "recovery");
        switch (fault.expectedBehavior()) {
            case NO_FAILURE -> {}
            case NO_FAILURE_OR_DELAY -> expectNoDelay(results, faultStartNanos, faultEndNanos);
            case POSTGRES_ROUTES_UNAVAILABLE, UPSTREAM_ROUTES_FAIL ->
                expect(!faultSustained || !failures.isEmpty(), "no request failed during the fault");
        }
        expectNoLogErrors();
        return new ExperimentResult(
                results,
                load.drainPriceChangeCount(),
                maxLatency,
                findMax(results.stream().map(RequestResult::staleness)),
                recoveryTime,
                diagnostics,
                violations);
    }

    /** Waits for the fault duration. */
    void sustainFault() {
        faultSustained = true;
        LoadScheduler.sleepFor(limits.faultDuration());
    }

    ShopFixture getShop() {
        return testEnvironment.getShop(limits.shopProductCount());
    }

    List<String> getViolations() {
        return List.copyOf(violations);
    }

    void addDiagnostic(String diagnostic) {
        diagnostics.add(diagnostic);
    }

    void expect(boolean condition, String violation) {
        if (!condition) {
            violations.add(violation);
        }
    }

    void expectWithin(Duration duration, Duration limit, String description) {
        expect(
                duration.compareTo(limit) <= 0,
                description + ": " + duration.toMillis() + " ms; expected at most " + limit.toMillis() + " ms");
    }

    void expectValid(RequestResult result) {
        expect(result.validationError() == null, result.request() + " is invalid: " + result.validationError());
        expectWithin(result.staleness(), ExperimentLimits.MAX_STALENESS, "staleness of " + result.request());
    }

    void expectNoDelay(List<RequestResult> results, long faultStartNanos, long faultEndNanos) {
        long detectionNanos = faultStartNanos + FAULT_DETECTION_TIME.toNanos();
        Map<Route, Duration> baselineLatencies = results.stream()
                .filter(result -> result.sentAtNanos() - faultStartNanos < 0)
                .collect(groupingBy(
                        RequestResult::route,
                        collectingAndThen(
                                toList(),
                                routeResults -> findMedian(routeResults.stream().map(RequestResult::latency))
                                        .orElseThrow())));
        Duration maxAdded = findMax(results.stream().map(result -> computeAddedLatency(result, baselineLatencies)));
        Optional<Duration> medianAdded = findMedian(results.stream()
                .filter(result -> result.route() == Route.PRODUCT)
                .filter(result -> result.sentAtNanos() - detectionNanos > 0 && result.sentAtNanos() - faultEndNanos < 0)
                .map(result -> computeAddedLatency(result, baselineLatencies)));
        expectWithin(maxAdded, limits.maxAddedLatency(), "maximum added latency");
        if (medianAdded.isEmpty()) {
            violations.add("no product request was sent between fault detection and the end of the fault");
            return;
        }
        expectWithin(
                medianAdded.get(),
                limits.maxAddedMedianLatency(),
                "median latency added to product requests after fault detection");
        addDiagnostic("added at most %d ms, then %.1f ms"
                .formatted(maxAdded.toMillis(), medianAdded.get().toNanos() / 1e6));
    }

    private void expectNoLogErrors() {
        List<String> lines = testEnvironment.readNewLogLines();
        if (lines.size() > MAX_LOG_LINES) {
            violations.add("the logs grew by " + lines.size() + " lines, beginning with "
                    + String.join("\n", lines.subList(0, 5)));
        }
        lines.stream()
                .filter(line -> line.contains(" ERROR ") || line.contains("LEAK:"))
                .limit(1)
                .forEach(violations::add);
    }

    private static Duration computeAddedLatency(RequestResult result, Map<Route, Duration> baselineLatencies) {
        return result.latency().minus(baselineLatencies.getOrDefault(result.route(), Duration.ZERO));
    }

    private static Optional<Duration> findMedian(Stream<Duration> durations) {
        List<Duration> sorted = durations.sorted().toList();
        return sorted.isEmpty() ? Optional.empty() : Optional.of(sorted.get(sorted.size() / 2));
    }

    private static Duration findMax(Stream<Duration> durations) {
        return durations.max(Comparator.naturalOrder()).orElse(Duration.ZERO);
    }
}
