package dev.storefront.lab.bench;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.report.CostSettings;
import dev.storefront.lab.report.Report;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

@CommandLine.Command(
        name = "bench",
        description = "Measure the targets and write a report. Settings are in docs/benchmarking.md.")
public final class BenchCommand implements Runnable {
    @Override
    public void run() {
        var environment = new EnvironmentVariables(System.getenv());
        var benchmark = new Benchmark(environment);
        benchmark.checkPreconditions();
        CostSettings.from(environment); // Rejects an invalid value before the runs, not after them.
        if (environment.getBoolean("DRY_RUN", false)) {
            System.out.println(benchmark.describePlan(1));
            return;
        }
        var resultDirectory = new ResultDirectory(benchmark.resolveOutputDirectory());
        try (RunningBenchmark running = benchmark.start(resultDirectory.path(), Map.of())) {
            ScheduledSession.runAll(running.scheduleSessions());
            running.recordRequestedFlameGraphs();
        }
        if (!ShutdownHooks.isShuttingDown()) {
            Report.write(resultDirectory);
            requireSuccess(resultDirectory.readRuns());
        }
    }

    static void requireSuccess(List<Run> runs) {
        if (runs.stream().allMatch(run -> run.failure() != null)) {
            throw new LauncherException("no run could be measured");
        }
        List<String> disqualified = runs.stream()
                .filter(run -> RunValidity.of(run).disqualified())
                .map(run -> run.target().name() + " (" + run.benchmarkCase().getTitle() + ")")
                .distinct()
                .toList();
        if (!disqualified.isEmpty()) {
            throw new LauncherException("disqualified for failed requests: " + String.join("; ", disqualified));
        }
    }
}
