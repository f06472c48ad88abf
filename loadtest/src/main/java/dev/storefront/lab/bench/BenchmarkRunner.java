package dev.storefront.lab.bench;

import dev.storefront.lab.environment.Backends;
import dev.storefront.lab.environment.ResourceMonitor;
import dev.storefront.lab.environment.TargetConfiguration;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.result.BackendCallCounts;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.MemoryUsage;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.result.WarmUpResult;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the plan's cases, one target at a time. */
record BenchmarkRunner(
        TestEnvironment testEnvironment,
        TestEnvironmentSettings settings,
        BenchmarkPlan plan,
        K6 k6,
        Map<String, String> metadata,
        ResultDirectory resultDirectory,
        Path temporaryDirectory) {
    /** Enough for a few thousand mixed requests per second, and fewer than k6 opens at the default rate. */
    static final int WARMUP_CONNECTIONS = 96;

    private static final Duration COOLDOWN = Duration.ofSeconds(1);

    /** {@code startupFailures} has the targets that did not start for the parity check; they are not measured. */
    List<ScheduledSession> scheduleSessions(Map<TargetMetadata, String> startupFailures) {
        List<BenchmarkPlan.TargetSession> sessions = plan.scheduleSessions(testEnvironment.getTargets());
        resultDirectory.writePlan(sessions.stream()
                .flatMap(BenchmarkPlan.TargetSession::streamPlannedRuns)
                .toList());
        if (plan.hasProfile(Profile.COLD)) {
            testEnvironment.getBackends().ifPresent(Backends::warmUpMock);
        }
        var progress = new ProgressReporter(plan, sessions);
        return IntStream.range(0, sessions.size())
                .mapToObj(index -> {
                    BenchmarkPlan.TargetSession session = sessions.get(index);
                    return new ScheduledSession(session.streamPlannedRuns().toList(), () -> {
                        progress.reportSessionStart(index);
                        String failure = startupFailures.get(session.target());
                        if (failure == null) {
                            runSession(session);
                        } else {
                            storeFailedRuns(session, session.cases(), failure);
                        }
                    });
                })
                .toList();
    }

    /** A failure affects only the session's remaining cases. */
    private void runSession(BenchmarkPlan.TargetSession session) {
        var remaining = new ArrayDeque<>(session.cases());
        try {
            runCases(session, run -> {
                storeRun(run);
                remaining.remove();
            });
        } catch (LauncherException e) {
            if (!ShutdownHooks.isShuttingDown()) {
                ProgressReporter.log(String.valueOf(e.getMessage()));
                storeFailedRuns(session, remaining, e.getSummary());
            }
        }
    }

    private void runCases(BenchmarkPlan.TargetSession session, Consumer<Run> onRunFinished) {
        BenchmarkCase first = session.cases().getFirst();
        Optional<BackendCallCounts> beforeStart = readCallCounts();
        try (LoadGeneratorProcess coldStartGenerator =
                        first.profile() == Profile.COLD ? startWaitingGenerator(createLoadSpec(first, session)) : null;
                TargetServer server = testEnvironment.start(session.target())) {
            Optional<MemoryUsage> idle = server.readMemory();
            boolean warm = false;
            Optional<WarmUpResult> warmUp = Optional.empty();
            for (BenchmarkCase benchmarkCase : session.cases()) {
                server.requireAlive("before this run");
                if (benchmarkCase.profile() != Profile.COLD && !warm) {
                    warmUp = prepareTarget(server, benchmarkCase.scenario());
                    warm = true;
                }
                String startedAt = formatCurrentTime();
                var steps = new ArrayList<Measurement>();
                Measurement measurement;
                if (coldStartGenerator != null && benchmarkCase.profile() == Profile.COLD) {
                    measurement = ResourceSampler.measure(
                            testEnvironment, server, coldStartGenerator, benchmarkCase.level(), beforeStart);
                } else if (benchmarkCase.profile() == Profile.CAPACITY) {
                    steps.addAll(searchCapacity(server, createLoadSpec(benchmarkCase, session)));
                    measurement = CapacitySearch.selectBestStep(steps);
                } else {
                    measurement = measure(server, createLoadSpec(benchmarkCase, session));
                }
                Polling.waitUntil(COOLDOWN, () -> !server.isAlive());
                var statistics = new Run.ProcessStatistics(
                        server.startupMillis(),
                        idle.orElse(null),
                        server.readMemory().orElse(null),
                        server.isAlive());
                onRunFinished.accept(new Run(
                        session.target(),
                        benchmarkCase,
                        session.repeat(),
                        startedAt,
                        metadata,
                        getCpuCount(session.target()),
                        testEnvironment
                                .getConfiguration(session.target())
                                .map(TargetConfiguration::recorded)
                                .orElse(null),
                        warmUp.orElse(null),
                        statistics,
                        measurement,
                        steps,
                        null));
            }
        }
    }

    private void storeFailedRuns(BenchmarkPlan.TargetSession session, Collection<BenchmarkCase> cases, String failure) {
        cases.forEach(benchmarkCase -> storeRun(Run.createFailed(
                session.target(),
                benchmarkCase,
                session.repeat(),
                formatCurrentTime(),
                metadata,
                getCpuCount(session.target()),
                failure)));
    }

    private int getCpuCount(TargetMetadata target) {
        return testEnvironment
                .getConfiguration(target)
                .map(TargetConfiguration::cpuCount)
                .orElse(settings.cpuCount());
    }

    private void storeRun(Run run) {
        if (!ShutdownHooks.isShuttingDown()) { // A run interrupted by SIGINT is not a failure of the target.
            resultDirectory.addRun(run);
            ProgressReporter.reportRun(run);
        }
    }

    private static String formatCurrentTime() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /**
     * Starts k6 and waits until it has allocated its users and polls /ready, so that a cold target has no idle time.
     */
    private LoadGeneratorProcess startWaitingGenerator(LoadSpec loadSpec) {
        LoadGeneratorProcess generatorProcess = k6.start(loadSpec, temporaryDirectory);
        generatorProcess.awaitMarker("armed");
        return generatorProcess;
    }

    /** Primes the caches and warms up. Returns empty if the warm-up is disabled. */
    Optional<WarmUpResult> prepareTarget(TargetServer server, String scenario) {
        Optional<Backends> backends = testEnvironment.getBackends();
        var primer = new CachePrimer(testEnvironment.getUrl(), backends, scenario, settings.productCount());
        if (plan.warmUp().maxSeconds() == 0) {
            backends.ifPresent(_ -> primer.primeCaches()); // An external server receives only the measured load.
            return Optional.empty();
        }
        if (primer.coversCatalog()) {
            primer.primeCaches();
        }
        var seeds = new AtomicInteger();
        WarmUpResult warmUp = plan.warmUp().runWarmUp(seconds -> {
            var benchmarkCase = new BenchmarkCase(scenario, Profile.SATURATION, WARMUP_CONNECTIONS, seconds);
            return measureWarmUpInterval(server, createLoadSpec(benchmarkCase, seeds.getAndIncrement()));
        });
        ProgressReporter.reportWarmUp(warmUp);
        if (!primer.coversCatalog()) {
            backends.ifPresent(Backends::flushRedis);
            primer.primeCaches();
        }
        return Optional.of(warmUp);
    }

    private Optional<WarmUpPolicy.Interval> measureWarmUpInterval(TargetServer server, LoadSpec loadSpec) {
        Optional<ResourceMonitor> targetMonitor = server.startMonitor();
        long requestCount;
        try (LoadGeneratorProcess generatorProcess = startGenerator(loadSpec)) {
            generatorProcess.awaitStart(server);
            requestCount = Math.max(1, generatorProcess.awaitResult().requestCount());
        } finally {
            server.requireAlive("in the warm-up"); // If it exited, that is also why the generator failed.
        }
        return targetMonitor.flatMap(monitor -> {
            double cpuSeconds = monitor.readCpu().usedSeconds();
            double jitSeconds =
                    monitor.getCpuBreakdown().map(CpuBreakdown::jitSeconds).orElse(0.0);
            return cpuSeconds > 0
                    ? Optional.of(new WarmUpPolicy.Interval(1e6 * cpuSeconds / requestCount, jitSeconds / cpuSeconds))
                    : Optional.empty();
        });
    }

    private List<Measurement> searchCapacity(TargetServer server, LoadSpec loadSpec) {
        var steps = new ArrayList<Measurement>();
        BenchmarkCase benchmarkCase = loadSpec.benchmarkCase();
        CapacitySearch.run(benchmarkCase.level(), rate -> {
            if (!steps.isEmpty() && !server.isAlive()) {
                return false;
            }
            var step =
                    new BenchmarkCase(benchmarkCase.scenario(), benchmarkCase.profile(), rate, benchmarkCase.seconds());
            Measurement measurement = measure(server, createLoadSpec(step, loadSpec.seed() + 1000 * steps.size()));
            steps.add(measurement);
            ProgressReporter.log(rate + "/s " + (measurement.load().isSustained() ? "sustained" : "not sustained"));
            return measurement.load().isSustained();
        });
        return steps;
    }

    private Measurement measure(TargetServer server, LoadSpec loadSpec) {
        Optional<BackendCallCounts> before = readCallCounts();
        try (LoadGeneratorProcess generatorProcess = startGenerator(loadSpec)) {
            Measurement measurement = ResourceSampler.measure(
                    testEnvironment,
                    server,
                    generatorProcess,
                    loadSpec.benchmarkCase().level(),
                    before);
            generatorProcess.findFirstFailure().ifPresent(failure -> ProgressReporter.log("first failure: " + failure));
            return measurement;
        }
    }

    LoadGeneratorProcess startGenerator(LoadSpec loadSpec) {
        return loadSpec.benchmarkCase().profile() == Profile.SATURATION && Wrk.isInstalled()
                ? Wrk.start(loadSpec, temporaryDirectory)
                : k6.start(loadSpec, temporaryDirectory);
    }

    /** Every target receives the same requests, and no case repeats the requests of an earlier one. */
    private LoadSpec createLoadSpec(BenchmarkCase benchmarkCase, BenchmarkPlan.TargetSession session) {
        return createLoadSpec(
                benchmarkCase,
                Objects.hash(plan.seed(), session.repeat(), plan.cases().indexOf(benchmarkCase)));
    }

    LoadSpec createLoadSpec(BenchmarkCase benchmarkCase, int seed) {
        return new LoadSpec(testEnvironment.getUrl(), benchmarkCase, settings.productCount(), plan.skew(), seed);
    }

    private Optional<BackendCallCounts> readCallCounts() {
        return testEnvironment.getBackends().map(Backends::readCallCounts);
    }
}
