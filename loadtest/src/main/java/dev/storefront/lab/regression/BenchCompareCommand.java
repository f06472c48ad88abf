package dev.storefront.lab.regression;

import dev.storefront.lab.bench.Benchmark;
import dev.storefront.lab.bench.RunningBenchmark;
import dev.storefront.lab.bench.ScheduledSession;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.report.Comparison;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "bench-compare",
        description = "Benchmark the working tree against the commit BASE. Exits with 1 on a regression, and with 2"
                + " on an error. Settings are in docs/benchmarking.md.",
        exitCodeOnExecutionException = CommandLine.ExitCode.USAGE)
public final class BenchCompareCommand implements Callable<Integer> {
    private static final String BASE_DIRECTORY = "base";
    private static final String HEAD_DIRECTORY = "head";

    @Override
    public Integer call() throws IOException {
        try {
            return compareRevisions(applyDefaults(new EnvironmentVariables(System.getenv())));
        } catch (LauncherException e) {
            if (!ShutdownHooks.isShuttingDown()) {
                System.err.println(e.getMessage());
            }
            return CommandLine.ExitCode.USAGE; // The shared handler exits with 1, which here means a regression.
        }
    }

    /** The test's power comes from the repeats, so the runs are more and shorter than a benchmark's. */
    static EnvironmentVariables applyDefaults(EnvironmentVariables environment) {
        boolean quick = environment.getBoolean("QUICK", false);
        var variables = new HashMap<>(environment.variables());
        Map.of("MODE", "local", "REPEATS", quick ? "6" : "8", "DURATION", quick ? "10s" : "20s")
                .forEach((name, defaultValue) ->
                        variables.put(name, environment.getString(name).orElse(defaultValue)));
        if (environment.getList("TARGETS", "").isEmpty()) {
            variables.put("TARGETS", "java");
        }
        return new EnvironmentVariables(variables);
    }

    static int compareRevisions(EnvironmentVariables environment) throws IOException {
        var benchmark = new Benchmark(environment);
        if (benchmark.getSettings().mode() != TestEnvironmentSettings.Mode.LOCAL) {
            throw new LauncherException("bench-compare runs local processes only; unset URL and MODE");
        }
        benchmark.checkPreconditions();
        double thresholdPercent =
                Comparison.parseThreshold(environment.getString("THRESHOLD").orElse(Comparison.DEFAULT_THRESHOLD));
        String plan = benchmark.describePlan(2); // Also rejects unknown targets before anything is built.
        BaseRevision revision = resolveBase(environment, benchmark.getSettings().targets());
        System.out.println("Comparing the working tree (head) with " + revision.getShortId() + " (base)\n" + plan);
        if (environment.getBoolean("DRY_RUN", false)) {
            return CommandLine.ExitCode.OK;
        }
        ResultDirectory output = ResultDirectory.create(benchmark.resolveOutputDirectory());
        ResultDirectory baseResults = ResultDirectory.create(output.path().resolve(BASE_DIRECTORY));
        ResultDirectory headResults = ResultDirectory.create(output.path().resolve(HEAD_DIRECTORY));
        try (var cache = new BuildCache(Project.getRoot().resolve("target/bench-compare"));
                RunningBenchmark base = startBase(environment, revision, cache.getOrBuild(revision), baseResults);
                RunningBenchmark head = benchmark.start(headResults.path(), Map.of())) {
            ScheduledSession.runAll(SessionInterleaver.interleaveSessions(
                    labelSessions(BASE_DIRECTORY, base), labelSessions(HEAD_DIRECTORY, head)));
            base.recordRequestedFlameGraphs();
            head.recordRequestedFlameGraphs();
        }
        if (ShutdownHooks.isShuttingDown()) {
            throw new LauncherException("interrupted");
        }
        return writeComparison(baseResults.readRuns(), headResults.readRuns(), thresholdPercent, output);
    }

    private static BaseRevision resolveBase(EnvironmentVariables environment, List<String> targets) {
        BaseRevision revision = BaseRevision.resolve(
                Project.getRoot(),
                environment
                        .getString("BASE")
                        .orElseThrow(() -> new LauncherException(
                                "BASE is not set; expected a commit, as in make bench-compare BASE=main")));
        revision.requireFile("bin/storefront", "so the lab cannot migrate its database");
        targets.stream()
                .filter(target -> !target.endsWith(".properties"))
                .forEach(target -> revision.requireFile(
                        "loadtest/targets/" + target + ".properties", "so remove " + target + " from TARGETS"));
        return revision;
    }

    /**
     * The base has its own descriptors, mock and database, migrated by its own code. Its parity is not checked, because
     * the cases describe the working tree's API.
     */
    private static RunningBenchmark startBase(
            EnvironmentVariables environment, BaseRevision revision, Path root, ResultDirectory results) {
        var variables = new HashMap<>(environment.variables());
        variables.put("PARITY", "0");
        var benchmark = new Benchmark(new EnvironmentVariables(variables));
        return Project.callWithRoot(
                root, () -> benchmark.start(results.path(), Map.of("Commit", revision.getShortId())));
    }

    private static List<ScheduledSession> labelSessions(String label, RunningBenchmark benchmark) {
        return benchmark.scheduleSessions().stream()
                .map(session -> new ScheduledSession(session.plannedRuns(), () -> {
                    System.out.print(label + " ");
                    session.task().run();
                }))
                .toList();
    }

    static int writeComparison(
            List<Run> baseRuns, List<Run> headRuns, double thresholdPercent, ResultDirectory output) {
        // A gate must not pass because there was nothing to compare with.
        for (Run run : baseRuns) {
            if (baseRuns.stream()
                    .filter(other -> other.target().equals(run.target())
                            && other.benchmarkCase().equals(run.benchmarkCase()))
                    .allMatch(other -> other.failure() != null)) {
                throw new LauncherException(
                        "target " + run.target().name() + " of BASE could not be measured: " + run.failure());
            }
        }
        Comparison comparison = Comparison.of(baseRuns, headRuns, thresholdPercent);
        output.writeFile("comparison.md", comparison.toMarkdown());
        output.writeFile("comparison.json", comparison.toJson());
        System.out.println("\n" + comparison.toMarkdown());
        System.out.println("Wrote comparison.md and comparison.json to " + output.path());
        return comparison.getExitCode();
    }
}
