package dev.storefront.lab.bench;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.WarmUpResult;
import dev.storefront.launcher.LauncherException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Warms up for {@code minSeconds}, then until CPU per request is stable, but for no longer than {@code maxSeconds}. */
record WarmUpPolicy(int minSeconds, int maxSeconds) {
    private static final int WINDOW_INTERVALS = 2;
    private static final double MAX_DECREASE = 0.1;
    private static final double MAX_JIT_FRACTION = 0.05;

    /** A target's cost during a few seconds of load. {@code jitFraction} is 0 if it has no known compiler threads. */
    record Interval(double cpuMicrosPerRequest, double jitFraction) {}

    static WarmUpPolicy from(EnvironmentVariables environment) {
        boolean quick = environment.getBoolean("QUICK", false);
        if (environment.getString("URL").isPresent()) { // Its CPU cannot be read, so the duration is fixed.
            int seconds = environment.getSeconds("WARMUP", quick ? 12 : 30);
            return new WarmUpPolicy(seconds, seconds);
        }
        int defaultMinSeconds = quick ? 4 : 8;
        int minSeconds = environment.getSeconds(
                "WARMUP", Math.min(defaultMinSeconds, environment.getSeconds("MAX_WARMUP", defaultMinSeconds)));
        int maxSeconds =
                environment.getSeconds("MAX_WARMUP", minSeconds == 0 ? 0 : Math.max(minSeconds, quick ? 30 : 90));
        if (maxSeconds < minSeconds) {
            throw new LauncherException(
                    "MAX_WARMUP is " + maxSeconds + " s; expected at least WARMUP, which is " + minSeconds + " s");
        }
        return new WarmUpPolicy(minSeconds, maxSeconds);
    }

    /** {@code generateLoad} takes a duration in seconds, and returns empty if the target's CPU was not measured. */
    WarmUpResult runWarmUp(IntFunction<Optional<Interval>> generateLoad) {
        var intervals = new ArrayList<Interval>();
        int elapsedSeconds = 0;
        do {
            int seconds = elapsedSeconds < minSeconds
                    ? Math.min(Math.clamp(minSeconds / (2 * WINDOW_INTERVALS), 1, 3), minSeconds - elapsedSeconds)
                    : Math.min(2, maxSeconds - elapsedSeconds);
            generateLoad.apply(seconds).ifPresent(intervals::add);
            elapsedSeconds += seconds;
        } while (elapsedSeconds < minSeconds
                || (elapsedSeconds < maxSeconds && !intervals.isEmpty() && !isStable(intervals)));
        return new WarmUpResult(
                elapsedSeconds,
                intervals.isEmpty() ? null : isStable(intervals),
                intervals.stream().map(Interval::cpuMicrosPerRequest).toList());
    }

    String describeDuration() {
        return minSeconds == maxSeconds
                ? minSeconds + " s"
                : minSeconds + " s to " + maxSeconds + " s, until CPU per request is stable,";
    }

    /**
     * Compares the minimums of the last two windows, because contention only adds CPU time. A busy JIT compiler can
     * hold the cost on a plateau, so its share is checked too.
     */
    private static boolean isStable(List<Interval> intervals) {
        int count = intervals.size();
        if (count < 2 * WINDOW_INTERVALS) {
            return false;
        }
        List<Interval> previous = intervals.subList(count - 2 * WINDOW_INTERVALS, count - WINDOW_INTERVALS);
        List<Interval> latest = intervals.subList(count - WINDOW_INTERVALS, count);
        return findMinCost(latest) >= (1 - MAX_DECREASE) * findMinCost(previous)
                && latest.stream().mapToDouble(Interval::jitFraction).average().orElseThrow() <= MAX_JIT_FRACTION;
    }

    private static double findMinCost(List<Interval> intervals) {
        return intervals.stream()
                .mapToDouble(Interval::cpuMicrosPerRequest)
                .min()
                .orElseThrow();
    }
}
