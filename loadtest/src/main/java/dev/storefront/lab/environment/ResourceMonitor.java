package dev.storefront.lab.environment;

import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.CpuUsage;
import dev.storefront.lab.result.MemoryUsage;
import java.util.Optional;

/** Monitors the CPU and memory of one process tree or container. */
public interface ResourceMonitor {
    /** Returns the usage since this monitor was created. After the process exits, returns the last sample. */
    CpuUsage readCpu();

    /** Divides the usage that {@link #readCpu} last returned. Returns empty if the counters have not advanced. */
    Optional<CpuBreakdown> getCpuBreakdown();

    /** Returns empty after the process exits. */
    Optional<MemoryUsage> readMemory();
}
