package dev.storefront.lab.result;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A value computed from a run, with its column in results.csv. It is absent if its process was not monitored. */
public enum Metric {
    REQUESTS("requests", "Requests", 0),
    RPS("rps", "Requests/s", 0),
    FAILED("failed", "Failed", 0),
    DROPPED("dropped", "Dropped", 0),
    P50_MS("p50_ms", "p50 ms", 1),
    P95_MS("p95_ms", "p95 ms", 1),
    P99_MS("p99_ms", "p99 ms", 1),
    CPU_US_PER_REQUEST("cpu_us_per_request", "CPU µs/request", 1),
    CPU_PCT_OF_LIMIT("cpu_pct_of_limit", "CPU % of limit", 1),
    MEM_IDLE_MIB("mem_idle_mib", "Idle MiB", 0),
    MEM_AVG_MIB("mem_avg_mib", "Memory MiB", 0),
    MEM_MAX_MIB("mem_max_mib", "Peak MiB", 0),
    MEM_AFTER_MIB("mem_after_mib", "After MiB", 0),
    STARTUP_MS("startup_ms", "Start-up ms", 0),
    RSS_AVG_MIB("rss_avg_mib", "Summed RSS MiB", 0),
    PSS_AVG_MIB("pss_avg_mib", "Summed PSS MiB", 0),
    THROTTLED_MS("throttled_ms", "Throttled ms", 0),
    CAPACITY_RPS("capacity_rps", "Capacity/s", 0),
    POSTGRES_CALLS_PER_REQUEST("postgres_calls_per_request", "Postgres calls", 2),
    REDIS_CALLS_PER_REQUEST("redis_calls_per_request", "Redis calls", 2),
    UPSTREAM_CALLS_PER_REQUEST("upstream_calls_per_request", "Upstream calls", 2),
    WAREHOUSE_CALLS_PER_REQUEST("warehouse_calls_per_request", "Warehouse calls", 2),
    GENERATOR_CORES("generator_cores", "Generator cores", 2),
    MOCK_CORES("mock_cores", "Mock cores", 2),
    POSTGRES_CORES("postgres_cores", "Postgres cores", 2),
    REDIS_CORES("redis_cores", "Redis cores", 2),
    MACHINE_BUSY_PCT("machine_busy_pct", "Machine busy %", 0);

    private final String columnName;
    private final String heading;
    private final int decimals;

    Metric(String columnName, String heading, int decimals) {
        this.columnName = columnName;
        this.heading = heading;
        this.decimals = decimals;
    }

    public String getHeading() {
        return heading;
    }

    public String getColumnName() {
        return columnName;
    }

    public String format(double value) {
        return String.format(Locale.ROOT, "%,." + (decimals == 1 && value >= 100 ? 0 : decimals) + "f", value);
    }

    /** Whether a bottleneck outside the target makes this metric worse than the target could achieve. */
    public boolean isAffectedByBottlenecks() {
        return Set.of(RPS, CAPACITY_RPS, P50_MS, P95_MS, P99_MS).contains(this);
    }

    public Optional<Double> compute(Run run) {
        if (run.failure() != null) {
            return Optional.empty();
        }
        Measurement measurement = run.measurement();
        LoadResult load = measurement.load();
        double requests = Math.max(1, load.requestCount() + measurement.getMaxOpenRequestCount());
        Optional<CpuUsage> cpu = Optional.ofNullable(measurement.cpu().get(Measurement.TARGET));
        Optional<BackendCallCounts> calls = Optional.ofNullable(measurement.calls());
        return switch (this) {
            case REQUESTS -> Optional.of((double) load.requestCount());
            case RPS -> Optional.of(measurement.getRequestsPerSecond());
            case FAILED -> Optional.of((double) load.failedCount());
            case DROPPED -> Optional.of((double) load.droppedCount());
            case P50_MS -> Optional.of(load.latency().p50());
            case P95_MS -> Optional.of(load.latency().p95());
            case P99_MS -> Optional.of(load.latency().p99());
            case CPU_US_PER_REQUEST -> cpu.map(usage -> 1e6 * usage.usedSeconds() / requests);
            case CPU_PCT_OF_LIMIT -> cpu.map(usage -> 100 * usage.getCores() / run.cpuLimit());
            case MEM_IDLE_MIB -> Optional.ofNullable(run.process().idleMemory()).map(MemoryUsage::residentMib);
            case MEM_AVG_MIB ->
                toOptional(streamMemory(measurement, MemoryUsage::residentMib).average());
            case MEM_MAX_MIB ->
                toOptional(streamMemory(measurement, MemoryUsage::residentMib).max());
            case MEM_AFTER_MIB ->
                Optional.ofNullable(run.process().finalMemory()).map(MemoryUsage::residentMib);
            case STARTUP_MS ->
                Optional.ofNullable(run.process().startupMillis()).map(Long::doubleValue);
            case RSS_AVG_MIB ->
                toOptional(streamMemory(measurement, MemoryUsage::rssMib).average());
            case PSS_AVG_MIB ->
                toOptional(streamMemory(measurement, MemoryUsage::pssMib).average());
            case THROTTLED_MS -> cpu.map(usage -> 1000 * usage.throttledSeconds());
            case CAPACITY_RPS ->
                run.steps().isEmpty() ? Optional.empty() : Optional.of(load.isSustained() ? measurement.level() : 0.0);
            case POSTGRES_CALLS_PER_REQUEST -> calls.map(counts -> counts.postgres() / requests);
            case REDIS_CALLS_PER_REQUEST -> calls.map(counts -> counts.redis() / requests);
            case UPSTREAM_CALLS_PER_REQUEST -> calls.map(counts -> counts.upstream() / requests);
            case WAREHOUSE_CALLS_PER_REQUEST -> calls.map(counts -> counts.warehouse() / requests);
            case GENERATOR_CORES -> getCores(measurement, Measurement.GENERATOR);
            case MOCK_CORES -> getCores(measurement, Measurement.MOCK);
            case POSTGRES_CORES -> getCores(measurement, Measurement.POSTGRES);
            case REDIS_CORES -> getCores(measurement, Measurement.REDIS);
            case MACHINE_BUSY_PCT ->
                toOptional(measurement.samples().stream()
                        .mapToDouble(sample -> 100 * sample.machineUtilization())
                        .average());
        };
    }

    private static DoubleStream streamMemory(Measurement measurement, ToDoubleFunction<MemoryUsage> accessor) {
        return measurement.samples().stream()
                .flatMap(sample -> Stream.ofNullable(sample.memory()))
                .mapToDouble(accessor);
    }

    private static Optional<Double> getCores(Measurement measurement, String processName) {
        return Optional.ofNullable(measurement.cpu().get(processName)).map(CpuUsage::getCores);
    }

    private static Optional<Double> toOptional(OptionalDouble value) {
        return value.stream().boxed().findFirst();
    }
}
