package dev.storefront.lab.bench;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.TargetMetadata;
import java.util.ArrayList;
import java.util.List;

/** The output of DRY_RUN=1. */
final class PlanDescription {
    private static final int STACK_STARTUP_SECONDS = 15;
    private static final int PARITY_SECONDS_PER_TARGET = 5;

    private PlanDescription() {}

    static String describePlan(BenchmarkPlan plan, List<TargetMetadata> targets) {
        List<BenchmarkPlan.TargetSession> sessions = plan.scheduleSessions(targets);
        var lines = new ArrayList<String>();
        for (BenchmarkCase benchmarkCase : plan.cases()) {
            String names = sessions.stream()
                    .filter(session -> session.cases().contains(benchmarkCase))
                    .map(session -> session.target().name())
                    .distinct()
                    .collect(joining(", "));
            lines.add(benchmarkCase.getTitle() + ": " + (names.isEmpty() ? "no target serves it" : names));
        }
        lines.add("Repeats: " + plan.repeatCount());
        lines.add("Runs: "
                + sessions.stream()
                        .flatMap(BenchmarkPlan.TargetSession::streamPlannedRuns)
                        .count());
        lines.add("Warm-up: " + plan.warmUp().describeDuration() + " for each of " + sessions.size() + " processes");
        lines.add("Parity: "
                + (plan.checksParity() ? "the routes of " + String.join(", ", plan.getScenarios()) : "not checked"));
        String shortest = estimateDuration(plan, sessions, plan.warmUp().minSeconds());
        String longest = estimateDuration(plan, sessions, plan.warmUp().maxSeconds());
        lines.add("Estimated duration, without builds: " + shortest
                + (longest.equals(shortest) ? "" : ", or up to " + longest + " if no warm-up becomes stable"));
        return String.join("\n", lines);
    }

    private static String estimateDuration(
            BenchmarkPlan plan, List<BenchmarkPlan.TargetSession> sessions, int warmUpSeconds) {
        long targetCount = sessions.stream()
                .map(BenchmarkPlan.TargetSession::target)
                .distinct()
                .count();
        return ProgressReporter.formatDuration(STACK_STARTUP_SECONDS
                + (plan.checksParity() ? PARITY_SECONDS_PER_TARGET * targetCount : 0)
                + sessions.stream()
                        .mapToLong(session -> plan.estimateSeconds(session, warmUpSeconds))
                        .sum());
    }
}
