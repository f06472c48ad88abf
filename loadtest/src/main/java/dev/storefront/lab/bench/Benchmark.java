package dev.storefront.lab.bench;

import dev.storefront.lab.environment.Backends;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.lab.environment.SettingNames;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.parity.ParityChecker;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The validated settings of a benchmark, which bench runs on one revision and bench-compare on two. */
public final class Benchmark {
    private final EnvironmentVariables environment;
    private final BenchmarkPlan plan;
    private final TestEnvironmentSettings settings;
    private final boolean recordsFlameGraphs;

    public Benchmark(EnvironmentVariables environment) {
        SettingNames.validate(environment);
        this.environment = environment;
        plan = BenchmarkPlan.from(environment);
        settings = TestEnvironmentSettings.from(environment).withScenarios(plan.getScenarios());
        recordsFlameGraphs = environment.getBoolean("FLAMEGRAPH", false);
    }

    public TestEnvironmentSettings getSettings() {
        return settings;
    }

    /** Returns the output of DRY_RUN=1. */
    public String describePlan(int revisionCount) {
        List<TargetMetadata> targets = Collections.nCopies(revisionCount, settings.previewTargets()).stream()
                .flatMap(List::stream)
                .toList();
        String description = PlanDescription.describePlan(plan, targets);
        if (!recordsFlameGraphs) {
            return description;
        }
        List<BenchmarkPlan.TargetSession> sessions = FlameGraphRunner.scheduleSessions(plan, targets);
        long seconds = sessions.stream()
                .mapToLong(
                        session -> plan.estimateSeconds(session, plan.warmUp().minSeconds()))
                .sum();
        return description + "\nFlame graphs: " + sessions.size() + ", which add at least "
                + ProgressReporter.formatDuration(seconds);
    }

    /** Returns OUT, or a new name under results/. */
    public Path resolveOutputDirectory() {
        return Path.of(environment
                .getString("OUT")
                .orElseGet(() -> "results/"
                        + LocalDateTime.now(ZoneId.systemDefault())
                                .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"))));
    }

    /** Builds the targets, starts their stack and checks parity. The runs store {@code metadataOverrides}. */
    public RunningBenchmark start(Path outputDirectory, Map<String, String> metadataOverrides) {
        var k6 = new K6(Platform.findExecutable("k6").isPresent());
        ResultDirectory resultDirectory = ResultDirectory.create(outputDirectory);
        Path temporaryDirectory = Directories.createTemporaryDirectory("bench");
        ShutdownHooks.register(() -> Directories.deleteRecursively(temporaryDirectory));
        TestEnvironment testEnvironment = settings.createEnvironment(Optional.of(resultDirectory.createLogDirectory()));
        try {
            Map<TargetMetadata, String> startupFailures = plan.checksParity()
                    ? ParityChecker.checkScenarios(
                            testEnvironment, settings.productCount(), plan.seed(), plan.getScenarios())
                    : Map.of();
            System.out.println("Runs are stored in " + resultDirectory.path() + " as they finish");
            var metadata = new LinkedHashMap<>(RunMetadata.collect(
                    settings,
                    plan,
                    testEnvironment,
                    k6.readVersion(),
                    testEnvironment.getBackends().map(Backends::readVersions)));
            metadata.putAll(metadataOverrides);
            var runner = new BenchmarkRunner(
                    testEnvironment, settings, plan, k6, metadata, resultDirectory, temporaryDirectory);
            return new RunningBenchmark(runner, startupFailures, recordsFlameGraphs);
        } catch (RuntimeException e) {
            testEnvironment.close();
            throw e;
        }
    }

    public void checkPreconditions() {
        if (settings.mode() == TestEnvironmentSettings.Mode.URL && plan.hasProfile(Profile.COLD)) {
            throw new LauncherException("the cold profile starts the target itself, so it cannot be used with URL");
        }
        if (settings.mode() == TestEnvironmentSettings.Mode.LOCAL
                && ProcFiles.SYSTEM.readFields("self/smaps_rollup").isEmpty()) {
            throw new LauncherException("MODE=local measures through Linux's /proc; use MODE=compose on this machine");
        }
        if (plan.hasProfile(Profile.SATURATION) && !Wrk.isInstalled()) {
            System.out.println(
                    "wrk is not on the PATH, so saturation runs under k6, which will probably be the bottleneck");
        }
        if (recordsFlameGraphs && settings.mode() != TestEnvironmentSettings.Mode.LOCAL) {
            System.out.println("FLAMEGRAPH=1 needs MODE=local and no URL, so this benchmark will have no flame graphs");
        }
    }
}
