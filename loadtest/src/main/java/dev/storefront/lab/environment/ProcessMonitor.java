package dev.storefront.lab.environment;

import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.CpuUsage;
import dev.storefront.lab.result.MemoryUsage;
import dev.storefront.launcher.ChildProcess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Monitors a process and its descendants through /proc. */
public final class ProcessMonitor implements ResourceMonitor {
    /** Every HotSpot JVM has this thread. It runs the serial collector, and the other safepoint operations. */
    private static final String VM_THREAD = "VM Thread";

    // Linux truncates thread names to 15 characters.
    private static final Pattern GC_THREAD = Pattern.compile(VM_THREAD + "|(GC Thread|G1 |Z[A-Z]|Shenandoah).*");
    private static final Pattern JIT_THREAD = Pattern.compile("(C1|C2|JVMCI.*) ?Comp.*");

    private final ProcFiles proc;
    private final Supplier<List<Long>> processIds;
    private final long startNanos = System.nanoTime();
    private final CpuCounters threads = new CpuCounters();
    private final CpuCounters processes = new CpuCounters();
    private final CpuCounters kernelTimes = new CpuCounters();
    private final Map<Long, String> threadNames = new HashMap<>();
    private CpuUsage latest = CpuUsage.NONE;

    ProcessMonitor(ProcFiles proc, Supplier<List<Long>> processIds) {
        this.proc = proc;
        this.processIds = processIds;
        updateCounters();
        List.of(threads, processes, kernelTimes).forEach(CpuCounters::setBaseline);
    }

    public static ResourceMonitor of(ChildProcess child) {
        return new ProcessMonitor(
                ProcFiles.SYSTEM,
                () -> child.listProcessTree().stream().map(ProcessHandle::pid).toList());
    }

    /**
     * Thread counters have nanosecond resolution, but miss the time between the last sample and a thread's exit. The
     * process counter is complete but accurate to two ticks, so it is used when it is higher by more than that.
     */
    @Override
    public CpuUsage readCpu() {
        if (updateCounters()) {
            double processSeconds = processes
                    .streamDeltas()
                    .map(used -> Math.max(0, used - 2 * ProcFiles.TICK_SECONDS))
                    .sum();
            latest = new CpuUsage(
                    (System.nanoTime() - startNanos) / 1e9,
                    Math.max(threads.streamDeltas().sum(), processSeconds),
                    threads.streamDeltas().max().orElse(0),
                    0);
        }
        return latest;
    }

    /** Only the tick counters distinguish user from kernel time, so their ratio divides the more exact total. */
    @Override
    public Optional<CpuBreakdown> getCpuBreakdown() {
        double tickSeconds = processes.streamDeltas().sum();
        if (tickSeconds <= 0) {
            return Optional.empty();
        }
        double kernelSeconds = latest.usedSeconds() * kernelTimes.streamDeltas().sum() / tickSeconds;
        boolean jvm = threadNames.containsValue(VM_THREAD);
        return Optional.of(new CpuBreakdown(
                latest.usedSeconds() - kernelSeconds,
                kernelSeconds,
                jvm ? sumThreadSeconds(GC_THREAD) : null,
                jvm ? sumThreadSeconds(JIT_THREAD) : null));
    }

    private double sumThreadSeconds(Pattern namePattern) {
        return threads.streamDeltas(id ->
                        namePattern.matcher(threadNames.getOrDefault(id, "")).matches())
                .sum();
    }

    private boolean updateCounters() {
        boolean found = false;
        for (long pid : processIds.get()) {
            Optional<ProcFiles.ProcessStat> processStat = proc.readProcessStat(pid);
            processStat.ifPresent(stat -> {
                processes.update(pid, stat.userSeconds() + stat.kernelSeconds());
                kernelTimes.update(pid, stat.kernelSeconds());
            });
            found |= processStat.isPresent();
            for (String thread : proc.listNames(pid + "/task")) {
                long threadId = Long.parseLong(thread);
                String directory = pid + "/task/" + thread;
                for (String schedstat : proc.readLines(directory + "/schedstat")) {
                    threads.update(threadId, Long.parseLong(schedstat.split(" ", -1)[0]) / 1e9);
                }
                threadNames.computeIfAbsent(threadId, _ -> String.join("", proc.readLines(directory + "/comm")));
            }
        }
        return found;
    }

    /** Workers map mostly the same files, so only the largest file-backed size counts. Anonymous pages use PSS. */
    @Override
    public Optional<MemoryUsage> readMemory() {
        double rss = 0;
        double pss = 0;
        double anonymous = 0;
        double files = 0;
        for (long pid : processIds.get()) {
            Map<String, String> sizes = proc.readFields(pid + "/smaps_rollup");
            rss += parseMib(sizes, "Rss");
            pss += parseMib(sizes, "Pss");
            anonymous += parseMib(sizes, "Pss_Anon");
            files = Math.max(files, parseMib(sizes, "Rss") - parseMib(sizes, "Anonymous"));
        }
        return rss == 0 ? Optional.empty() : Optional.of(new MemoryUsage(anonymous + files, rss, pss));
    }

    private static double parseMib(Map<String, String> sizes, String name) {
        return Long.parseLong(sizes.getOrDefault(name, "0").replace(" kB", "")) / 1024.0;
    }
}
