package dev.storefront.lab.environment;

import static java.util.Objects.requireNonNull;

import dev.storefront.lab.profiling.FlameGraphRecorder;
import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.stack.LocalStack;
import dev.storefront.lab.target.RunningTarget;
import dev.storefront.lab.target.Target;
import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs targets as local processes, sized by their settings and CPU affinity. Limits are not enforced. */
final class LocalTestEnvironment implements TestEnvironment {
    /** The variables that a run command needs to find its runtime. Targets inherit these, and they are not recorded. */
    private static final List<String> INHERITED_VARIABLES = List.of(
            "PATH",
            "HOME",
            "USER",
            "TMPDIR",
            "LANG",
            "LC_ALL",
            "LD_LIBRARY_PATH",
            "XDG_CACHE_HOME",
            "PYENV_ROOT",
            "PYENV_VERSION",
            "RUSTUP_HOME",
            "CARGO_HOME",
            "GOROOT",
            "GOPATH");

    private final TestEnvironmentSettings settings;
    private final Map<String, Target> targets;
    private final List<TargetMetadata> targetMetadataList;
    private final Map<String, String> buildFailures;
    private final Optional<Path> logDirectory;
    private final LocalStack stack;
    private final Backends backends;
    private final int port = Ports.allocatePort();

    LocalTestEnvironment(TestEnvironmentSettings settings, Optional<Path> logDirectory) {
        this.settings = settings;
        this.logDirectory = logDirectory;
        BuiltTargets built = BuiltTargets.buildAll(
                settings.selectTargets(Target::findMissingExecutables).values(),
                settings.targets().isEmpty());
        targets = built.targets();
        targetMetadataList = built.metadata();
        buildFailures = built.failures();
        System.out.println("Starting a temporary Postgres, Redis and mock");
        stack = LocalStack.start(settings.productCount());
        backends = Backends.createWithCounters(
                stack.getPostgres().getUrl(),
                stack.getRedis().getUrl(),
                stack.getMock().getUrl());
    }

    private static List<String> findAffinityPrefix(int cpuCount) {
        String allowedCpus = ProcFiles.SYSTEM.readFields("self/status").getOrDefault("Cpus_allowed_list", "");
        return Platform.findExecutable("taskset").isPresent() ? buildAffinityPrefix(allowedCpus, cpuCount) : List.of();
    }

    /**
     * Returns a taskset prefix for the first {@code cpuCount} of {@code allowedCpus} (such as 0-3,8), if there are
     * more.
     */
    static List<String> buildAffinityPrefix(String allowedCpus, int cpuCount) {
        List<String> cpus = Pattern.compile("(\\d+)(?:-(\\d+))?")
                .matcher(allowedCpus)
                .results()
                .flatMapToInt(range -> IntStream.rangeClosed(
                        Integer.parseInt(range.group(1)),
                        Integer.parseInt(range.group(range.group(2) == null ? 1 : 2))))
                .mapToObj(Integer::toString)
                .toList();
        return cpus.size() <= cpuCount
                ? List.of()
                : List.of("taskset", "-c", String.join(",", cpus.subList(0, cpuCount)));
    }

    @Override
    public List<TargetMetadata> getTargets() {
        return targetMetadataList;
    }

    @Override
    public Map<String, String> getBuildFailures() {
        return buildFailures;
    }

    @Override
    public String getUrl() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public TargetServer launch(TargetMetadata targetMetadata) {
        RunningTarget running = launchProcess(getTarget(targetMetadata), Map.of());
        return createServer(running, () -> stopProcess(running.process()));
    }

    @Override
    public ProfiledServer startProfiled(TargetMetadata targetMetadata, Path temporaryDirectory) {
        Target target = getTarget(targetMetadata);
        String profiler =
                target.profiler().orElseThrow(() -> new LauncherException("the descriptor has no profiler key"));
        var recorder = new FlameGraphRecorder(profiler, temporaryDirectory);
        backends.flushRedis();
        RunningTarget running = launchProcess(target, recorder.createEnvironment(target.environment()));
        return new ProfiledServer(
                createServer(running, running::close),
                running.process().listProcessTree().getFirst(),
                recorder);
    }

    private Target getTarget(TargetMetadata targetMetadata) {
        return requireNonNull(targets.get(targetMetadata.name()));
    }

    private RunningTarget launchProcess(Target target, Map<String, String> profilerVariables) {
        TargetConfiguration configuration = TargetConfiguration.of(target, settings);
        var environment = new HashMap<>(settings.shell().selectVariables(INHERITED_VARIABLES));
        environment.putAll(stack.getServiceEnvironment());
        environment.putAll(configuration.variables());
        environment.putAll(target.environment()); // Its empty values remove the stack's variables.
        environment.putAll(profilerVariables);
        environment.put("PORT", Integer.toString(port));
        Path logFile = logDirectory
                .map(directory -> directory.resolve(target.name() + ".log"))
                .orElseGet(() -> stack.getLogFile("target-" + target.name()));
        return target.startIsolated(environment, logFile, findAffinityPrefix(configuration.cpuCount()));
    }

    private static TargetServer createServer(RunningTarget running, Runnable stop) {
        ChildProcess process = running.process();
        return new TargetServer(
                running.startupTime().toMillis(),
                () -> Optional.of(ProcessMonitor.of(process)),
                process::isAlive,
                stop);
    }

    private static void stopProcess(ChildProcess process) {
        if (!process.isAlive() && !ShutdownHooks.isShuttingDown()) {
            System.out.println(process.createFailure("exited unexpectedly").getMessage());
        }
        if (!process.stop(STOP_TIMEOUT)) {
            System.out.println(
                    "    killed, because it was still running " + STOP_TIMEOUT.toSeconds() + " s after SIGTERM");
        }
        process.close();
    }

    @Override
    public Optional<TargetConfiguration> getConfiguration(TargetMetadata targetMetadata) {
        return Optional.ofNullable(targets.get(targetMetadata.name()))
                .map(target -> TargetConfiguration.of(target, settings));
    }

    @Override
    public Optional<Backends> getBackends() {
        return Optional.of(backends);
    }

    @Override
    public Map<String, ResourceMonitor> startBackendMonitors() {
        return Map.of(
                Measurement.MOCK, ProcessMonitor.of(stack.getMock().getProcess()),
                Measurement.POSTGRES, ProcessMonitor.of(stack.getPostgres().getProcess()),
                Measurement.REDIS, ProcessMonitor.of(stack.getRedis().getProcess()));
    }

    @Override
    public void restartMock() {
        stack.getMock().restart();
    }

    @Override
    public String describeLimits() {
        List<String> affinityPrefix = findAffinityPrefix(settings.cpuCount());
        return "Local processes, each sized for " + settings.describeSizes(targets.values())
                + " by its own settings"
                + (affinityPrefix.isEmpty() ? "" : " and by " + String.join(" ", affinityPrefix))
                + ". The limits were not enforced.";
    }

    @Override
    public void close() {
        stack.close();
    }
}
