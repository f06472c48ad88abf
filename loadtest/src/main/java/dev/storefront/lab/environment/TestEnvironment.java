package dev.storefront.lab.environment;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.LauncherException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs one target at a time, always at the same URL, so that a generator can be waiting before it starts. */
public interface TestEnvironment extends AutoCloseable {
    /** How long a target has to exit after SIGTERM, before it is killed. */
    Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    List<TargetMetadata> getTargets();

    /** Returns the error of each default peer that was skipped because its build failed, by target name. */
    default Map<String, String> getBuildFailures() {
        return Map.of();
    }

    String getUrl();

    /** Starts a new process and waits for /ready. */
    TargetServer launch(TargetMetadata targetMetadata);

    /** Flushes Redis, then calls {@link #launch}. */
    default TargetServer start(TargetMetadata targetMetadata) {
        getBackends().ifPresent(Backends::flushRedis);
        return launch(targetMetadata);
    }

    /** Starts the target for its descriptor's profiler, which writes to {@code temporaryDirectory}. */
    default ProfiledServer startProfiled(TargetMetadata targetMetadata, Path temporaryDirectory) {
        throw new LauncherException("profiling needs MODE=local and no URL");
    }

    /** Returns empty if the lab does not start the target. */
    default Optional<TargetConfiguration> getConfiguration(TargetMetadata targetMetadata) {
        return Optional.empty();
    }

    /** Starts monitoring the programs that are not part of the benchmark. */
    default OtherProgramMonitor startOtherProgramMonitor() {
        return new OtherProgramMonitor(ProcFiles.SYSTEM, ProcessHandle.current().pid(), false);
    }

    /** Returns empty if the lab does not own the servers behind the target. */
    Optional<Backends> getBackends();

    /** Starts monitors for the mock, Postgres and Redis. */
    Map<String, ResourceMonitor> startBackendMonitors();

    /** Resets the warehouse's stock. */
    void restartMock();

    /** Describes, for the report, how the CPU and memory limits were applied. */
    String describeLimits();

    @Override
    void close();
}
