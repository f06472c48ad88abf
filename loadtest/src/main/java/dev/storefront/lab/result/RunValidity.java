package dev.storefront.lab.result;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The validity of a run. A run with {@code errors} is invalid and is excluded from medians and ratios. A run with
 * {@code bottlenecks} understates throughput and overstates latency, but its CPU per request is valid. {@code notes}
 * qualify a run without invalidating it. A run is {@code disqualified} if too many requests failed, which is also one
 * of its errors.
 */
public record RunValidity(List<String> errors, List<String> bottlenecks, List<String> notes, boolean disqualified) {
    private static final double MAX_FAILED_FRACTION = 0.01;
    /** The cold and stress profiles are meant to overload a server, so it may reject more of their requests. */
    private static final double MAX_OVERLOAD_FAILED_FRACTION = 0.1;

    private static final double CALL_TOLERANCE = 0.02;
    private static final double MAX_DRIFT_RATIO = 1.3;
    private static final int MIN_DRIFT_SAMPLES = 9;
    private static final double OVERLOAD_LOSS_FRACTION = 0.01;
    private static final double SATURATION_THRESHOLD = 0.9;

    /** Validates {@code run} alone, without comparing its backend calls with other targets'. */
    public static RunValidity of(Run run) {
        return of(run, List.of());
    }

    /** {@code allRuns} are the benchmark's runs, of any case and target, and may include {@code run}. */
    public static RunValidity of(Run run, Collection<Run> allRuns) {
        if (run.failure() != null) {
            return new RunValidity(List.of("not measured: " + run.failure()), List.of(), List.of(), false);
        }
        var errors = new ArrayList<String>();
        Measurement measurement = run.measurement();
        if (!run.process().survived()) {
            errors.add("the process exited during the run");
        }
        if (measurement.load().requestCount() == measurement.load().failedCount()) {
            errors.add("no request succeeded");
        } else if (exceedsFailureLimit(run)) {
            errors.add(String.format(
                    Locale.ROOT,
                    "disqualified: %.1f%% of requests failed; the limit is %.0f%%",
                    100 * measurement.load().getFailedFraction(),
                    100 * getFailureLimit(run)));
        }
        if (run.target().sameWork()) {
            errors.addAll(findMissingCalls(measurement));
        }
        var notes = new ArrayList<>(CallComparison.findDifferences(run, allRuns));
        if (run.benchmarkCase().profile() == Profile.CONSTANT) {
            findDriftSkipReason(measurement)
                    .ifPresentOrElse(
                            reason -> notes.add("the drift check could not run: " + reason),
                            () -> detectDrift(measurement).ifPresent(errors::add));
        }
        WarmUpResult warmUp = run.warmUp();
        if (warmUp != null && Boolean.FALSE.equals(warmUp.stable())) {
            notes.add("CPU per request was not stable after " + Math.round(warmUp.seconds()) + " s of warm-up");
        }
        return new RunValidity(errors, findBottlenecks(run), notes, exceedsFailureLimit(run));
    }

    static boolean exceedsFailureLimit(Run run) {
        return run.measurement().load().getFailedFraction() > getFailureLimit(run);
    }

    private static double getFailureLimit(Run run) {
        return switch (run.benchmarkCase().profile()) {
            case COLD, STRESS -> MAX_OVERLOAD_FAILED_FRACTION;
            case CONSTANT, RAMP, CAPACITY, SATURATION -> MAX_FAILED_FRACTION;
        };
    }

    public boolean isValid() {
        return errors.isEmpty();
    }

    private static List<String> findMissingCalls(Measurement measurement) {
        BackendCallCounts actual = measurement.calls();
        if (actual == null) {
            return List.of();
        }
        // A request that failed, or was still open at the end, may have made no calls.
        BackendCallCounts expected = BackendCallCounts.computeMinimum(
                        measurement.load().requestsByEndpoint())
                .subtractFromEach(measurement.load().failedCount() + measurement.getMaxOpenRequestCount());
        // A Redis read that timed out and fell back to Postgres is additional work.
        long fallbacks = Math.max(0, actual.postgres() - expected.postgres());
        return Stream.of(
                        checkCallCount("Postgres", actual.postgres(), expected.postgres()),
                        checkCallCount("Redis", actual.redis(), expected.redis() - fallbacks),
                        checkCallCount("upstream", actual.upstream(), expected.upstream()),
                        checkCallCount("warehouse", actual.warehouse(), expected.warehouse()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> checkCallCount(String server, long actual, long expected) {
        return actual < expected * (1 - CALL_TOLERANCE)
                ? Optional.of("made " + actual + " " + server + " calls; expected at least " + expected)
                : Optional.empty();
    }

    private static Optional<String> findDriftSkipReason(Measurement measurement) {
        if (!measurement.cpu().containsKey(Measurement.TARGET)) {
            return Optional.of("the server's CPU was not measured");
        }
        if (measurement.samples().size() < MIN_DRIFT_SAMPLES) {
            return Optional.of("the run was shorter than " + MIN_DRIFT_SAMPLES + " s");
        }
        return measurement.load().getLossFraction() > OVERLOAD_LOSS_FRACTION
                ? Optional.of("over 1% of arrivals failed or were dropped")
                : Optional.empty();
    }

    /**
     * At a constant rate, CPU per second is proportional to CPU per request. Contention slows the generator as much as
     * the target, so a change counts only if it also appears relative to the generator's CPU.
     */
    private static Optional<String> detectDrift(Measurement measurement) {
        List<Measurement.Sample> samples = measurement.samples();
        double change = computeChangeRatio(samples, Measurement.Sample::targetCores);
        double relativeChange = change / computeChangeRatio(samples, Measurement.Sample::generatorCores);
        boolean drifted = Math.min(change, relativeChange) > MAX_DRIFT_RATIO
                || Math.max(change, relativeChange) < 1 / MAX_DRIFT_RATIO;
        return drifted
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "CPU per request was still drifting (%+.0f%% from the first third to the last)",
                        100 * (change - 1)))
                : Optional.empty();
    }

    private static double computeChangeRatio(
            List<Measurement.Sample> samples, ToDoubleFunction<Measurement.Sample> accessor) {
        double first = computeMedian(samples.subList(0, samples.size() / 3), accessor);
        return first == 0 ? 1 : computeMedian(getLastThird(samples), accessor) / first;
    }

    private static List<String> findBottlenecks(Run run) {
        // The lowest step that failed shows what limited a capacity search.
        Measurement measurement = run.steps().stream()
                .filter(step -> !step.load().isSustained())
                .min(Comparator.comparingInt(Measurement::level))
                .orElse(run.measurement());
        CpuUsage target = measurement.getCpuUsage(Measurement.TARGET);
        if (target.getCores() >= SATURATION_THRESHOLD * run.cpuLimit()
                || target.getBusiestThreadUtilization() >= SATURATION_THRESHOLD) {
            return List.of(); // The target itself is the bottleneck.
        }
        var bottlenecks = new ArrayList<String>();
        List<Measurement.Sample> samples = measurement.samples();
        ToDoubleFunction<Measurement.Sample> busy = Measurement.Sample::machineUtilization;
        if (Math.max(computeMedian(samples, busy), computeMedian(getLastThird(samples), busy))
                >= SATURATION_THRESHOLD) {
            bottlenecks.add("the machine was out of CPU");
        }
        if (measurement.getCpuUsage(Measurement.GENERATOR).getCores()
                >= SATURATION_THRESHOLD * measurement.load().generatorThreads()) {
            bottlenecks.add(measurement.load().generator() + " was out of CPU");
        }
        CpuUsage mock = measurement.getCpuUsage(Measurement.MOCK);
        // Docker has no per-thread counters, and one saturated core may be one saturated thread.
        if ((mock.busiestThreadSeconds() > 0 ? mock.getBusiestThreadUtilization() : mock.getCores())
                >= SATURATION_THRESHOLD) {
            bottlenecks.add("the mock was out of CPU");
        }
        if (bottlenecks.isEmpty() && run.benchmarkCase().profile() == Profile.SATURATION && target.usedSeconds() > 0) {
            bottlenecks.add("the connections did not saturate the server's CPU");
        }
        // A generator that stalls in bursts ends the search without a high average utilization.
        if (bottlenecks.isEmpty() && run.benchmarkCase().profile() == Profile.CAPACITY && target.usedSeconds() > 0) {
            bottlenecks.add("the search ended before the server's CPU was saturated");
        }
        return List.copyOf(bottlenecks);
    }

    private static List<Measurement.Sample> getLastThird(List<Measurement.Sample> samples) {
        return samples.subList(samples.size() - samples.size() / 3, samples.size());
    }

    private static double computeMedian(
            List<Measurement.Sample> samples, ToDoubleFunction<Measurement.Sample> accessor) {
        return MedianRange.of(samples.stream().mapToDouble(accessor))
                .map(MedianRange::median)
                .orElse(0.0);
    }
}
