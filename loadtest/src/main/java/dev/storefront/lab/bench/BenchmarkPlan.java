package dev.storefront.lab.bench;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.PlannedRun;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.launcher.LauncherException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The cases and settings of a benchmark. */
record BenchmarkPlan(
        List<BenchmarkCase> cases, int repeatCount, WarmUpPolicy warmUp, double skew, int seed, boolean checksParity) {
    private static final int COLD_SECONDS = 15;
    private static final int CAPACITY_STEPS = 6;
    private static final int PRIMING_SECONDS = 4;

    /** Cases that share one process and its warm-up, in load order. A cold case runs before the warm-up. */
    record TargetSession(TargetMetadata target, int repeat, List<BenchmarkCase> cases) {
        Stream<PlannedRun> streamPlannedRuns() {
            return cases.stream().map(benchmarkCase -> new PlannedRun(target.name(), benchmarkCase, repeat));
        }
    }

    static BenchmarkPlan from(EnvironmentVariables environment) {
        boolean quick = environment.getBoolean("QUICK", false);
        int duration = environment.getSeconds("DURATION", quick ? 12 : 60);
        String skew = environment.getString("SKEW").orElse("0");
        if (!skew.matches("[0-3](\\.\\d+)?")) {
            throw EnvironmentVariables.createInvalidValueError(
                    "SKEW", skew, "a number from 0 (uniform) to below 4, such as 1");
        }
        List<BenchmarkCase> cases = readPlanEntries(environment).stream()
                .flatMap(entry -> parseCases(entry, environment, duration))
                .distinct()
                .toList();
        if (cases.isEmpty()) {
            throw new LauncherException("PLAN, SCENARIO, PROFILE, RATE and VUS select no benchmark case");
        }
        return new BenchmarkPlan(
                cases,
                environment.getCount("REPEATS", quick ? 1 : 3),
                WarmUpPolicy.from(environment),
                Double.parseDouble(skew),
                environment.getCount("SEED", 1),
                environment.getBoolean("PARITY", true));
    }

    private static List<String> readPlanEntries(EnvironmentVariables environment) {
        if (environment.getString("PLAN").isPresent()) {
            return environment.getList("PLAN", "");
        }
        return environment.getList("SCENARIO", "mixed").stream()
                .flatMap(scenario ->
                        environment.getList("PROFILE", "constant").stream().map(profile -> scenario + ":" + profile))
                .toList();
    }

    private static Stream<BenchmarkCase> parseCases(String entry, EnvironmentVariables environment, int duration) {
        String[] parts = entry.split(":", -1);
        if (parts.length < 2 || parts.length > 4) {
            throw EnvironmentVariables.createInvalidValueError(
                    "PLAN", entry, "scenario:profile[:rate or users[:duration]]");
        }
        ScenarioMix.DEFAULT.getWeights(parts[0]);
        Profile profile = parseProfile(parts[1]);
        int seconds = parts.length == 4
                ? EnvironmentVariables.parseSeconds("PLAN", parts[3])
                : switch (profile) {
                    case COLD -> COLD_SECONDS;
                    case CAPACITY -> Math.max(Math.min(duration, 4), duration / CAPACITY_STEPS);
                    default -> duration;
                };
        if (seconds == 0) {
            throw new LauncherException(entry + " has a duration of 0s; expected 1s or more");
        }
        String setting = profile.isClosedLoop() ? "VUS" : "RATE";
        String defaultLevel = profile == Profile.SATURATION ? "256" : profile == Profile.RAMP ? "50" : "500";
        Stream<Integer> levels = parts.length > 2 && !parts[2].isEmpty()
                ? Stream.of(EnvironmentVariables.parseCount("PLAN", parts[2]))
                : environment.getList(setting, defaultLevel).stream()
                        .map(level -> EnvironmentVariables.parseCount(setting, level));
        return levels.map(level -> new BenchmarkCase(parts[0], profile, level, seconds));
    }

    private static Profile parseProfile(String id) {
        return Stream.of(Profile.values())
                .filter(profile -> profile.getId().equals(id))
                .findFirst()
                .orElseThrow(() -> new LauncherException("unknown profile \"" + id + "\"; expected one of "
                        + Stream.of(Profile.values()).map(Profile::getId).collect(joining(", "))));
    }

    List<String> getScenarios() {
        return cases.stream().map(BenchmarkCase::scenario).distinct().toList();
    }

    boolean hasProfile(Profile profile) {
        return cases.stream().anyMatch(benchmarkCase -> benchmarkCase.profile() == profile);
    }

    /** Interleaves the targets and rotates their order in each repeat, so that machine drift affects all equally. */
    List<TargetSession> scheduleSessions(List<TargetMetadata> targets) {
        var sessions = new ArrayList<TargetSession>();
        for (int repeat = 1; repeat <= repeatCount; repeat++) {
            var rotatedTargets = new ArrayList<>(targets);
            Collections.rotate(rotatedTargets, 1 - repeat);
            for (List<BenchmarkCase> group : groupCases()) {
                for (TargetMetadata target : rotatedTargets) {
                    if (ScenarioMix.isSupported(group.getFirst().scenario(), target.workloads())) {
                        sessions.add(new TargetSession(target, repeat, group));
                    }
                }
            }
        }
        if (sessions.isEmpty()) {
            throw new LauncherException("no target lists the scenario's workload in its descriptor");
        }
        return sessions;
    }

    /** Returns one group per scenario, with at most one cold case in each group. */
    private List<List<BenchmarkCase>> groupCases() {
        var groups = new ArrayList<List<BenchmarkCase>>();
        for (String scenario : getScenarios()) {
            List<BenchmarkCase> remaining = cases.stream()
                    .filter(benchmarkCase -> benchmarkCase.scenario().equals(scenario))
                    .sorted(BenchmarkCase.LOAD_ORDER)
                    .toList();
            while (remaining.size() > 1 && remaining.get(1).profile() == Profile.COLD) {
                groups.add(remaining.subList(0, 1));
                remaining = remaining.subList(1, remaining.size());
            }
            groups.add(remaining);
        }
        return groups;
    }

    /** Estimates the duration of a session whose warm-up takes {@code warmUpSeconds}. */
    int estimateSeconds(TargetSession session, int warmUpSeconds) {
        boolean needsWarmUp =
                session.cases().stream().anyMatch(benchmarkCase -> benchmarkCase.profile() != Profile.COLD);
        return 3
                + (needsWarmUp ? PRIMING_SECONDS + warmUpSeconds : 0)
                + session.cases().stream()
                        .mapToInt(benchmarkCase -> (benchmarkCase.seconds() + 2)
                                * (benchmarkCase.profile() == Profile.CAPACITY ? CAPACITY_STEPS : 1))
                        .sum();
    }
}
