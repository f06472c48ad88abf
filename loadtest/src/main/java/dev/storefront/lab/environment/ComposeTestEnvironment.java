package dev.storefront.lab.environment;

import static java.util.Objects.requireNonNull;

import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.target.Target;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs targets as containers, with enforced limits and Docker's counters. */
final class ComposeTestEnvironment implements TestEnvironment {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final int port = Ports.allocatePort();
    private final TestEnvironmentSettings settings;
    private final ComposeProject project;
    private final String container;
    private final Optional<Path> logDirectory;
    private final Map<String, Target> targets;
    private final List<TargetMetadata> targetMetadataList;
    private final Backends backends;

    ComposeTestEnvironment(TestEnvironmentSettings settings, Optional<Path> logDirectory) {
        if (!DockerClient.isAvailable()) {
            throw new LauncherException("MODE=compose needs a Docker engine, and none is available; use MODE=local");
        }
        this.settings = settings;
        this.logDirectory = logDirectory;
        project = new ComposeProject(settings);
        container = project.getContainerName("target");
        List<String> services = project.createProcessSpec("config", "--services")
                .readOutput()
                .lines()
                .toList();
        targets = settings.selectTargets(target -> services.contains(target.composeService())
                ? List.of()
                : List.of("a service " + target.composeService() + " in docker-compose.yml, or MODE=local"));
        ShutdownHooks.register(this);
        var buildArguments = new ArrayList<>(List.of("build", "migrate", "mock"));
        targets.values().stream().map(Target::composeService).distinct().forEach(buildArguments::add);
        project.createProcessSpec(buildArguments).run();
        targetMetadataList = targets.values().stream()
                .map(target -> TestEnvironmentSettings.describeTarget(
                        target, DockerClient.describeImage(project.getImageName(target.composeService()))))
                .toList();
        project.createProcessSpec("up", "--detach", "--wait", "postgres", "redis", "mock")
                .run();
        backends = project.createBackends();
    }

    @Override
    public List<TargetMetadata> getTargets() {
        return targetMetadataList;
    }

    @Override
    public String getUrl() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public TargetServer launch(TargetMetadata targetMetadata) {
        Target target = requireNonNull(targets.get(targetMetadata.name()));
        var runArguments = new ArrayList<>(List.of(
                "run",
                "--detach",
                "--no-deps",
                "--name=" + container,
                "--publish=" + Ports.LOOPBACK + ":" + port + ":8080"));
        var variables = new TreeMap<>(TargetConfiguration.of(target, settings).variables());
        variables.putAll(target.environment()); // Its empty values override the service's defaults.
        variables.forEach((name, value) -> runArguments.add("--env=" + name + "=" + value));
        runArguments.add(target.composeService());
        long launchNanos = System.nanoTime();
        try {
            // docker-compose.yml takes the container's limits from these two variables.
            project.createProcessSpec(runArguments)
                    .withEnvironment(
                            new EnvironmentVariables(variables).selectVariables(List.of("SVC_CPUS", "SVC_MEM")))
                    .readOutput();
            awaitReady(target);
        } catch (LauncherException e) {
            removeContainer(target); // the next target needs its name and port
            throw e;
        }
        return new TargetServer(
                (System.nanoTime() - launchNanos) / 1_000_000,
                () -> Optional.of(DockerClient.startMonitor(container)),
                () -> DockerClient.isRunning(container),
                () -> removeContainer(target));
    }

    private void awaitReady(Target target) {
        // Inspecting the container starts a process, so it runs once per second instead of with every probe.
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!Polling.waitUntil(Duration.ofSeconds(1), () -> HttpProbe.getStatus(getUrl() + "/ready") == 200)) {
            boolean running = DockerClient.isRunning(container);
            if (!running || System.nanoTime() - deadline > 0) {
                throw new LauncherException("target " + target.name()
                        + (running ? " did not become ready:\n" : " exited during startup:\n")
                        + DockerClient.tryReadOutput("docker", "logs", "--tail=20", container)
                                .orElse(""));
            }
        }
    }

    private void removeContainer(Target target) {
        DockerClient.tryReadOutput("docker", "stop", "-t", Long.toString(STOP_TIMEOUT.toSeconds()), container);
        logDirectory.ifPresent(
                directory -> DockerClient.appendLogs(container, directory.resolve(target.name() + ".log")));
        DockerClient.tryReadOutput("docker", "rm", "--force", container);
    }

    @Override
    public OtherProgramMonitor startOtherProgramMonitor() {
        return new OtherProgramMonitor(ProcFiles.SYSTEM, ProcessHandle.current().pid(), true);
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
        return Stream.of(Measurement.MOCK, Measurement.POSTGRES, Measurement.REDIS)
                .collect(Collectors.toMap(
                        service -> service, service -> DockerClient.startMonitor(project.getContainerName(service))));
    }

    @Override
    public void restartMock() {
        project.createProcessSpec("up", "--detach", "--wait", "--no-deps", "--force-recreate", "mock")
                .readOutput();
    }

    @Override
    public String describeLimits() {
        return "Containers, each limited to " + settings.describeSizes(targets.values())
                + " by the engine."
                + " Memory may leave out shared library pages where a target has several processes or the engine has no ps.";
    }

    @Override
    public void close() {
        ShutdownHooks.unregister(this);
        project.remove();
    }
}
