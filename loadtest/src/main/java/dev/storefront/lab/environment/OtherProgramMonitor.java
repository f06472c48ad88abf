package dev.storefront.lab.environment;

import dev.storefront.lab.environment.ProcFiles.ProcessStat;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Attributes the CPU time of processes outside the benchmark to their programs. It misses a process that starts and
 * exits between two samples.
 */
public final class OtherProgramMonitor {
    private static final int MAX_PROGRAMS = 5;
    private static final double MIN_SECONDS = 0.05;
    private static final int MAX_ANCESTORS = 64;

    private final ProcFiles proc;
    private final long labProcessId;
    private final boolean excludesContainers;
    private final Map<Long, ProcessStat> processes = new HashMap<>();
    private final CpuCounters counters = new CpuCounters();

    /** The benchmark is {@code labProcessId}, its descendants and, if {@code excludesContainers}, every container. */
    OtherProgramMonitor(ProcFiles proc, long labProcessId, boolean excludesContainers) {
        this.proc = proc;
        this.labProcessId = labProcessId;
        this.excludesContainers = excludesContainers;
        sampleProcesses();
        counters.setBaseline();
    }

    public void sampleProcesses() {
        proc.listNames("").stream()
                .filter(name -> Character.isDigit(name.charAt(0)))
                .map(Long::parseLong)
                .forEach(pid -> proc.readProcessStat(pid).ifPresent(stat -> {
                    processes.put(pid, stat);
                    counters.update(pid, stat.userSeconds() + stat.kernelSeconds());
                }));
    }

    /** Returns the busiest programs first. */
    public Map<String, Double> getCpuSecondsByProgram() {
        var totals = new HashMap<String, Double>();
        processes.forEach((pid, stat) -> {
            if (counters.getDelta(pid) > 0 && !isPartOfBenchmark(pid)) {
                totals.merge(stat.name().replaceAll("\\p{Cntrl}", "?"), counters.getDelta(pid), Double::sum);
            }
        });
        var busiest = new LinkedHashMap<String, Double>();
        totals.entrySet().stream()
                .filter(total -> total.getValue() >= MIN_SECONDS)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MAX_PROGRAMS)
                .forEachOrdered(total -> busiest.put(total.getKey(), Math.round(100 * total.getValue()) / 100.0));
        return busiest;
    }

    /** Kernel threads count as part of it, because they process its packets. */
    private boolean isPartOfBenchmark(long pid) {
        long ancestorId = pid;
        for (int depth = 0; depth < MAX_ANCESTORS; depth++) { // Reused ids could form a cycle.
            ProcessStat stat = processes.get(ancestorId);
            if (stat == null) {
                return false;
            }
            if (ancestorId == labProcessId
                    || stat.name().equals("kthreadd")
                    || (excludesContainers && stat.name().equals("containerd-shim"))) {
                return true;
            }
            ancestorId = stat.parentId();
        }
        return false;
    }
}
