package dev.storefront.lab.environment;

import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.CpuUsage;
import dev.storefront.lab.result.MemoryUsage;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Monitors a container through the Engine API's GET /containers/{id}/stats and /top. */
final class ContainerMonitor implements ResourceMonitor {
    private static final String USAGE_POINTER = "/cpu_stats/cpu_usage/total_usage";
    private static final String THROTTLED_POINTER = "/cpu_stats/throttling_data/throttled_time";
    private static final int BASELINE_ATTEMPTS = 3;

    private final Supplier<String> stats;
    private final Supplier<String> top;
    private final JsonNode first;
    private final long startNanos;
    private JsonNode last;
    private CpuUsage latest = CpuUsage.NONE;

    ContainerMonitor(Supplier<String> stats, Supplier<String> top) {
        this.stats = stats;
        this.top = top;
        this.first = Stream.generate(this::readStats)
                .limit(BASELINE_ATTEMPTS)
                .filter(ContainerMonitor::hasCpuUsage)
                .findFirst()
                .orElse(MissingNode.getInstance());
        this.last = first;
        this.startNanos = System.nanoTime();
    }

    /** Without a baseline the usage is unknown, because the counters include the container's startup and warm-up. */
    @Override
    public CpuUsage readCpu() {
        JsonNode now = readStats();
        if (hasCpuUsage(first) && hasCpuUsage(now)) {
            last = now;
            latest = new CpuUsage(
                    (System.nanoTime() - startNanos) / 1e9,
                    getDeltaSeconds(now, USAGE_POINTER),
                    0,
                    getDeltaSeconds(now, THROTTLED_POINTER));
        }
        return latest;
    }

    /** The engine has no per-thread counters, so GC and JIT time are unknown. */
    @Override
    public Optional<CpuBreakdown> getCpuBreakdown() {
        double user = getDeltaSeconds(last, "/cpu_stats/cpu_usage/usage_in_usermode");
        double kernel = getDeltaSeconds(last, "/cpu_stats/cpu_usage/usage_in_kernelmode");
        if (user + kernel <= 0) {
            return Optional.empty();
        }
        double scale = latest.usedSeconds() / (user + kernel);
        return Optional.of(new CpuBreakdown(scale * user, scale * kernel, null, null));
    }

    /** A failed request has no counters, and a stopped container reports zeros. */
    private static boolean hasCpuUsage(JsonNode reading) {
        return reading.at(USAGE_POINTER).asLong(0) > 0;
    }

    /**
     * The cgroup counters miss mapped pages that are charged to another container, such as the JDK's. RSS includes
     * them, but summed RSS counts pages shared by forked workers repeatedly. Neither the counters nor the largest RSS
     * overstate, so the greater is used.
     */
    @Override
    public Optional<MemoryUsage> readMemory() {
        double charged = readChargedMib();
        DoubleSummaryStatistics rss = JsonMapper.shared()
                .readTree(top.get())
                .path("Processes")
                .valueStream()
                .mapToDouble(pidAndKib -> pidAndKib.path(1).asLong(0) / 1024.0)
                .summaryStatistics();
        return charged == 0
                ? Optional.empty()
                : Optional.of(
                        new MemoryUsage(Math.max(charged, rss.getMax()), Math.max(charged, rss.getSum()), charged));
    }

    /** Anonymous and mapped file pages, which cgroup v2 and v1 name differently. */
    private double readChargedMib() {
        JsonNode sizes = readStats().at("/memory_stats/stats");
        List<String> names = sizes.has("anon") ? List.of("anon", "file_mapped") : List.of("rss", "mapped_file");
        return names.stream().mapToLong(name -> sizes.path(name).asLong(0)).sum() / (1024.0 * 1024);
    }

    private double getDeltaSeconds(JsonNode now, String counter) {
        return (now.at(counter).asLong(0) - first.at(counter).asLong(0)) / 1e9;
    }

    private JsonNode readStats() {
        return JsonMapper.shared().readTree(stats.get());
    }
}
