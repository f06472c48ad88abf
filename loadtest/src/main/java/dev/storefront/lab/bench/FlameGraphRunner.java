package dev.storefront.lab.bench;

import dev.storefront.lab.environment.ProfiledServer;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Profiles each target in each scenario, in a separate process that is not measured. */
record FlameGraphRunner(BenchmarkRunner runner) {
    private static final int MAX_RECORDING_SECONDS = 20;

    /** The load outlasts the recording, which begins only after the profiler has attached. */
    private static final int LOAD_MARGIN_SECONDS = 5;

    /** Returns one session for each target and scenario, with a steady load at the level of its first case. */
    static List<BenchmarkPlan.TargetSession> scheduleSessions(BenchmarkPlan plan, List<TargetMetadata> targets) {
        List<BenchmarkCase> steadyCases = plan.getScenarios().stream()
                .flatMap(scenario -> plan.cases().stream()
                        .filter(benchmarkCase -> benchmarkCase.scenario().equals(scenario))
                        .limit(1))
                .map(first -> new BenchmarkCase(
                        first.scenario(),
                        first.profile().isClosedLoop() ? Profile.SATURATION : Profile.CONSTANT,
                        first.level(),
                        Math.min(first.seconds(), MAX_RECORDING_SECONDS)))
                .toList();
        return new BenchmarkPlan(steadyCases, 1, plan.warmUp(), plan.skew(), plan.seed(), false)
                .scheduleSessions(targets);
    }

    /** A failure omits that graph and does not fail the benchmark. */
    void recordFlameGraphs(List<TargetMetadata> targets) {
        for (BenchmarkPlan.TargetSession session : scheduleSessions(runner.plan(), targets)) {
            BenchmarkCase benchmarkCase = session.cases().getFirst();
            String title = session.target().name() + ": " + benchmarkCase.getTitle();
            System.out.println("Flame graph of " + title);
            try {
                recordFlameGraph(session.target(), benchmarkCase, title);
            } catch (LauncherException e) {
                if (ShutdownHooks.isShuttingDown()) {
                    return;
                }
                ProgressReporter.log("no flame graph: " + e.getMessage());
            }
        }
    }

    private void recordFlameGraph(TargetMetadata target, BenchmarkCase benchmarkCase, String title) {
        String name = target.name() + "-" + benchmarkCase.scenario();
        Path htmlFile = runner.resultDirectory().path().resolve("flamegraphs", name + ".html");
        var loadCase = new BenchmarkCase(
                benchmarkCase.scenario(),
                benchmarkCase.profile(),
                benchmarkCase.level(),
                benchmarkCase.seconds() + LOAD_MARGIN_SECONDS);
        ProfiledServer profiled = runner.testEnvironment()
                .startProfiled(target, runner.temporaryDirectory().resolve("profile-" + name));
        try (TargetServer server = profiled.server()) {
            var _ = runner.prepareTarget(server, benchmarkCase.scenario());
            try (LoadGeneratorProcess generatorProcess = runner.startGenerator(
                    runner.createLoadSpec(loadCase, runner.plan().seed()))) {
                generatorProcess.awaitStart(server);
                long sampleCount = profiled.recorder()
                        .recordFlameGraph(
                                profiled.process(), Duration.ofSeconds(benchmarkCase.seconds()), title, htmlFile);
                ProgressReporter.log(sampleCount + " samples in " + htmlFile);
            }
        }
    }
}
