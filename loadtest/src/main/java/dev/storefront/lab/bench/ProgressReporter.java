package dev.storefront.lab.bench;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import dev.storefront.lab.result.WarmUpResult;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints the current session, its results and the estimated remaining time. */
public final class ProgressReporter {
    private static final double MIN_REPORTED_CORES = 0.05;

    private final long startNanos = System.nanoTime();
    private final BenchmarkPlan plan;
    private final List<BenchmarkPlan.TargetSession> sessions;

    ProgressReporter(BenchmarkPlan plan, List<BenchmarkPlan.TargetSession> sessions) {
        this.plan = plan;
        this.sessions = sessions;
    }

    void reportSessionStart(int index) {
        int completedSeconds = estimateSeconds(sessions.subList(0, index));
        double slowdownFactor = completedSeconds == 0 ? 1 : (System.nanoTime() - startNanos) / 1e9 / completedSeconds;
        long remainingSeconds = Math.round(slowdownFactor * (estimateSeconds(sessions) - completedSeconds));
        BenchmarkPlan.TargetSession session = sessions.get(index);
        System.out.printf(
                Locale.ROOT,
                "[%d/%d] %s, repeat %d of %d; about %s left%n",
                index + 1,
                sessions.size(),
                session.target().name(),
                session.repeat(),
                plan.repeatCount(),
                formatDuration(remainingSeconds));
    }

    public static String formatDuration(long seconds) {
        return String.format(Locale.ROOT, "%d min %02d s", seconds / 60, seconds % 60);
    }

    static void reportRun(Run run) {
        String metrics = Stream.of(
                        Metric.CAPACITY_RPS,
                        Metric.RPS,
                        Metric.P99_MS,
                        Metric.CPU_US_PER_REQUEST,
                        Metric.MEM_AVG_MIB,
                        Metric.FAILED,
                        Metric.DROPPED)
                .flatMap(metric ->
                        metric.compute(run).map(value -> metric.getHeading() + " " + metric.format(value)).stream())
                .collect(joining(" | "));
        log(run.benchmarkCase().getTitle() + ": " + (metrics.isEmpty() ? "no metrics" : metrics));
        RunValidity validity = RunValidity.of(run);
        validity.errors().forEach(error -> log("  invalid: " + error));
        validity.bottlenecks().forEach(bottleneck -> log("  lower bound: " + bottleneck));
        validity.notes().forEach(note -> log("  note: " + note));
        reportOtherPrograms(run.measurement());
    }

    private static void reportOtherPrograms(Measurement measurement) {
        String programs = measurement.otherCpuSecondsByProgram().entrySet().stream()
                .filter(program -> program.getValue() >= MIN_REPORTED_CORES * measurement.seconds())
                .map(program -> String.format(
                        Locale.ROOT, "%s %.2f", program.getKey(), program.getValue() / measurement.seconds()))
                .collect(joining(", "));
        if (!programs.isEmpty()) {
            log("  cores used by other programs: " + programs);
        }
    }

    static void reportWarmUp(WarmUpResult warmUp) {
        List<Double> costs = warmUp.cpuMicrosPerRequest();
        Metric metric = Metric.CPU_US_PER_REQUEST;
        log("warm-up: " + Math.round(warmUp.seconds()) + " s"
                + (costs.isEmpty()
                        ? ""
                        : ", " + metric.getHeading() + " from " + metric.format(costs.getFirst()) + " to "
                                + metric.format(costs.getLast())
                                + (Boolean.TRUE.equals(warmUp.stable()) ? ", stable" : ", not stable")));
    }

    static void log(String text) {
        System.out.println("    " + text);
    }

    private int estimateSeconds(List<BenchmarkPlan.TargetSession> selectedSessions) {
        return selectedSessions.stream()
                .mapToInt(session -> plan.estimateSeconds(session, plan.warmUp().minSeconds()))
                .sum();
    }
}
