package dev.storefront.lab.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.CpuUsage;
import dev.storefront.lab.result.MemoryUsage;
import dev.storefront.launcher.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceMonitorTest {
    @TempDir
    Path proc;

    @Test
    void countsCpuSinceMonitorStartIncludingExitedThreads() throws IOException {
        writeProcessFiles(1, 500, Map.of(1, 5.0));
        writeProcessFiles(2, 100, Map.of(2, 1.0));
        var monitor = new ProcessMonitor(new ProcFiles(proc), () -> List.of(1L, 2L));
        writeProcessFiles(1, 530, Map.of(1, 5.1005, 3, 0.2));
        monitor.readCpu();
        Directories.deleteRecursively(proc.resolve("1/task/3"));
        writeProcessFiles(2, 105, Map.of(2, 1.05));

        assertThat(monitor.readCpu().usedSeconds()).isCloseTo(0.3505, within(1e-6));
        assertThat(monitor.readCpu().busiestThreadSeconds()).isCloseTo(0.2, within(1e-6));
    }

    @Test
    void countsThreadThatStartsAndExitsBetweenSamples() throws IOException {
        writeProcessFiles(1, 100, Map.of(1, 1.0));
        var monitor = new ProcessMonitor(new ProcFiles(proc), () -> List.of(1L));
        writeProcessFiles(1, 200, Map.of(1, 1.0));

        assertThat(monitor.readCpu().usedSeconds()).isCloseTo(1, within(0.021));
    }

    @Test
    void dividesCpuByModeAndJvmThreadName() throws IOException {
        writeProcessStat(1, "java", 0, 0, 0);
        var monitor = new ProcessMonitor(new ProcFiles(proc), () -> List.of(1L));
        writeProcessFiles(1, 0, Map.of(1, 2.0, 2, 0.25, 3, 0.25, 4, 1.5));
        writeProcessStat(1, "java", 0, 300, 100);
        writeProcFile("1/task/2/comm", "VM Thread\n");
        writeProcFile("1/task/3/comm", "GC Thread#0\n");
        writeProcFile("1/task/4/comm", "C2 CompilerThre\n");
        monitor.readCpu();

        assertThat(monitor.getCpuBreakdown()).contains(new CpuBreakdown(3, 1, 0.5, 1.5));
    }

    @Test
    void gcAndJitAreUnknownOutsideJvm() throws IOException {
        var monitor = new ProcessMonitor(new ProcFiles(proc), () -> List.of(1L));
        writeProcessFiles(1, 0, Map.of(1, 2.0));
        writeProcessStat(1, "go", 0, 100, 100);
        monitor.readCpu();

        assertThat(monitor.getCpuBreakdown()).contains(new CpuBreakdown(1, 1, null, null));
    }

    @Test
    void namesOtherProgramsAndExcludesLabDescendants() throws IOException {
        writeProcessStat(10, "java", 1, 0, 0);
        writeProcessStat(20, "cc1", 1, 500, 0);
        var monitor = new OtherProgramMonitor(new ProcFiles(proc), 10, false);
        writeProcessStat(11, "postgres", 10, 100, 0);
        writeProcessStat(12, "postgres", 11, 100, 0);
        writeProcessStat(20, "cc1", 1, 600, 0);
        writeProcessStat(21, "cc1", 1, 40, 10);
        writeProcessStat(22, "backup", 1, 200, 0);
        monitor.sampleProcesses();
        Directories.deleteRecursively(proc.resolve("22"));
        monitor.sampleProcesses();

        assertThat(monitor.getCpuSecondsByProgram()).containsExactly(Map.entry("backup", 2.0), Map.entry("cc1", 1.5));
    }

    @Test
    void failedFirstContainerReadingIsNotZeroBaseline() {
        String later = formatStats(9_000_000_000L, 0, "");
        var retried = List.of("{}", formatStats(8_000_000_000L, 0, ""), later).iterator();
        var failed = List.of("{}", "{}", "{}", later).iterator();

        assertThat(new ContainerMonitor(retried::next, () -> "{}").readCpu().usedSeconds())
                .isEqualTo(1);
        assertThat(new ContainerMonitor(failed::next, () -> "{}").readCpu()).isEqualTo(CpuUsage.NONE);
    }

    @Test
    void countsSharedPagesOnce() throws IOException {
        // Each process has 10 MiB of shared libraries, 20 MiB shared since the fork, and 30 MiB of private pages.
        String sizes =
                "00-ff ---p 0 00:00 0 [rollup]\nRss: 61440 kB\nPss: 46080 kB\nPss_Anon: 40960 kB\nAnonymous: 51200 kB\n";
        writeProcFile("1/smaps_rollup", sizes);
        writeProcFile("2/smaps_rollup", sizes);

        assertThat(new ProcessMonitor(new ProcFiles(proc), () -> List.of(1L, 2L)).readMemory())
                .contains(new MemoryUsage(90, 120, 90));
        assertThat(new ProcessMonitor(new ProcFiles(proc), () -> List.of(3L)).readMemory())
                .isEmpty();
    }

    @Test
    void readsContainerCpuAndThrottlingUntilContainerStops() {
        var responses = List.of(
                        formatStats(1_000_000_000L, 5_000_000, ""),
                        formatStats(3_500_000_000L, 255_000_000, ""),
                        formatStats(0, 0, ""))
                .iterator();
        var monitor = new ContainerMonitor(responses::next, () -> "{}");

        CpuUsage running = monitor.readCpu();
        assertThat(running.usedSeconds()).isEqualTo(2.5);
        assertThat(running.throttledSeconds()).isEqualTo(0.25);
        assertThat(monitor.getCpuBreakdown()).contains(new CpuBreakdown(1.25, 1.25, null, null));
        assertThat(monitor.readCpu()).isEqualTo(running);
    }

    @Test
    void containerMemoryExcludesPageCacheInBothCgroupVersions() {
        for (String sizes : List.of(
                "\"anon\":41943040,\"file\":99999999,\"file_mapped\":10485760,\"inactive_file\":77777777",
                "\"rss\":41943040,\"cache\":99999999,\"mapped_file\":10485760")) {
            assertThat(new ContainerMonitor(() -> formatStats(1, 0, sizes), () -> "{}")
                            .readMemory()
                            .map(MemoryUsage::residentMib))
                    .contains(50.0);
        }
    }

    @Test
    void containerMemoryIncludesPagesChargedElsewhereAndCountsForkedPagesOnce() {
        String charged = formatStats(1, 0, "\"anon\":41943040,\"file_mapped\":10485760");
        String top = "{\"Titles\":[\"PID\",\"RSS\"],\"Processes\":[%s]}";

        assertThat(new ContainerMonitor(() -> charged, () -> top.formatted("[\"7\",\"92160\"]")).readMemory())
                .contains(new MemoryUsage(90, 90, 50));
        assertThat(new ContainerMonitor(() -> charged, () -> top.formatted("[\"7\",\"40960\"],[\"8\",\"40960\"]"))
                        .readMemory())
                .contains(new MemoryUsage(50, 80, 50));
    }

    @Test
    void setsCpuAffinityOnlyWhenMachineExceedsCpuLimit() {
        assertThat(LocalTestEnvironment.buildAffinityPrefix("2,4-7", 3)).containsExactly("taskset", "-c", "2,4,5");
        assertThat(LocalTestEnvironment.buildAffinityPrefix("0-1", 2)).isEmpty();
    }

    @Test
    void redisCallCountExcludesAdministrativeCommands() {
        assertThat(Backends.countRedisCalls("""
                        # Commandstats
                        cmdstat_get:calls=70,usec=9,rejected_calls=0,failed_calls=0
                        cmdstat_client|setinfo:calls=4,usec=1
                        cmdstat_ping:calls=9,usec=1
                        cmdstat_set:calls=5,usec=1
                        """)).isEqualTo(75);
    }

    /** Fields as in the Engine API's ContainerStatsResponse. */
    private static String formatStats(long used, long throttled, String sizes) {
        return """
                {"read":"2030-01-01T00:00:00Z",
                 "cpu_stats":{"cpu_usage":{"total_usage":%d,"usage_in_usermode":%<d,"usage_in_kernelmode":%<d},"online_cpus":4,
                              "throttling_data":{"periods":9,"throttled_periods":2,"throttled_time":%d}},
                 "precpu_stats":{"cpu_usage":{"total_usage":0}},
                 "memory_stats":{"usage":200000000,"limit":536870912,"stats":{%s}}}
                """.formatted(used, throttled, sizes);
    }

    private void writeProcessFiles(int pid, int ticks, Map<Integer, Double> threadSeconds) throws IOException {
        writeProcessStat(pid, "a (odd) name", 0, ticks - 10, 10);
        for (var thread : threadSeconds.entrySet()) {
            writeProcFile(
                    pid + "/task/" + thread.getKey() + "/schedstat", Math.round(thread.getValue() * 1e9) + " 0 0");
        }
    }

    private void writeProcessStat(int pid, String name, int parentId, int userTicks, int kernelTicks)
            throws IOException {
        writeProcFile(
                pid + "/stat",
                "%d (%s) S %d 0 0 0 0 0 0 0 0 0 %d %d 0 0".formatted(pid, name, parentId, userTicks, kernelTicks));
    }

    private void writeProcFile(String name, String text) throws IOException {
        Files.createDirectories(proc.resolve(name).getParent());
        Files.writeString(proc.resolve(name), text);
    }
}
