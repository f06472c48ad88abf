package dev.storefront.lab.bench;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.ShutdownHooks;
import java.util.List;
import java.util.Map;

/** A benchmark whose stack is running. The caller runs its sessions, so it can interleave those of another. */
public final class RunningBenchmark implements AutoCloseable {
    private final BenchmarkRunner runner;
    private final Map<TargetMetadata, String> startupFailures;
    private final boolean recordsFlameGraphs;

    RunningBenchmark(BenchmarkRunner runner, Map<TargetMetadata, String> startupFailures, boolean recordsFlameGraphs) {
        this.runner = runner;
        this.startupFailures = startupFailures;
        this.recordsFlameGraphs = recordsFlameGraphs;
    }

    public List<ScheduledSession> scheduleSessions() {
        return runner.scheduleSessions(startupFailures);
    }

    public void recordRequestedFlameGraphs() {
        if (recordsFlameGraphs && !ShutdownHooks.isShuttingDown()) {
            new FlameGraphRunner(runner)
                    .recordFlameGraphs(runner.testEnvironment().getTargets().stream()
                            .filter(target -> !startupFailures.containsKey(target))
                            .toList());
        }
    }

    @Override
    public void close() {
        runner.testEnvironment().close();
    }
}
