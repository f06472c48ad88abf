package dev.storefront.lab.environment;

import dev.storefront.lab.result.MemoryUsage;
import dev.storefront.launcher.LauncherException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A target that is ready. An external server has no startup time and cannot be monitored. */
public record TargetServer(
        @Nullable Long startupMillis,
        Supplier<Optional<ResourceMonitor>> monitorFactory,
        Supplier<Boolean> liveness,
        Runnable stop)
        implements AutoCloseable {

    public Optional<ResourceMonitor> startMonitor() {
        return monitorFactory.get();
    }

    public Optional<MemoryUsage> readMemory() {
        return startMonitor().flatMap(ResourceMonitor::readMemory);
    }

    public boolean isAlive() {
        return liveness.get();
    }

    public void requireAlive(String phase) {
        if (!isAlive()) {
            throw new LauncherException("the process exited " + phase);
        }
    }

    @Override
    public void close() {
        stop.run();
    }
}
