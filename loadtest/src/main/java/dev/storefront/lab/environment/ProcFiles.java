package dev.storefront.lab.environment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads Linux's /proc. A file of a process that has exited reads as empty. */
public record ProcFiles(Path root) {
    public static final ProcFiles SYSTEM = new ProcFiles(Path.of("/proc"));

    static final double TICK_SECONDS = 0.01;

    /** The CPU time of all cores since boot, in clock ticks. */
    public record Ticks(long total, long idle) {
        public double getUtilizationSince(Ticks earlier) {
            return total == earlier.total ? 0 : 1 - (double) (idle - earlier.idle) / (total - earlier.total);
        }
    }

    /** The fields of a process's stat file that the lab uses. The CPU times have a resolution of one tick. */
    record ProcessStat(
            String name, long parentId, double userSeconds, double kernelSeconds, double exitedChildrenSeconds) {}

    Optional<ProcessStat> readProcessStat(long pid) {
        String stat = String.join(" ", readLines(pid + "/stat"));
        int nameEnd = stat.lastIndexOf(')');
        if (nameEnd < 0) {
            return Optional.empty();
        }
        String[] fields = stat.substring(nameEnd + 2).split(" ", 16);
        return Optional.of(new ProcessStat(
                stat.substring(stat.indexOf('(') + 1, nameEnd),
                Long.parseLong(fields[1]),
                Long.parseLong(fields[11]) * TICK_SECONDS,
                Long.parseLong(fields[12]) * TICK_SECONDS,
                (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * TICK_SECONDS));
    }

    /** Returns the CPU time of the descendants of {@code process}, including exited ones, or NaN without /proc. */
    public double readDescendantCpuSeconds(ProcessHandle process) {
        while (true) {
            List<ProcessHandle> descendants = process.descendants().toList();
            double exitedSeconds = readProcessStat(process.pid())
                    .map(ProcessStat::exitedChildrenSeconds)
                    .orElse(Double.NaN);
            double runningSeconds = descendants.stream()
                    .flatMap(descendant -> readProcessStat(descendant.pid()).stream())
                    .mapToDouble(stat -> stat.userSeconds() + stat.kernelSeconds() + stat.exitedChildrenSeconds())
                    .sum();
            // A process that exits during the reads is counted twice or not at all, as its time moves to its parent.
            if (descendants.equals(process.descendants().toList())) {
                return exitedSeconds + runningSeconds;
            }
        }
    }

    public Ticks readMachineTicks() {
        long[] ticks = readLines("stat").stream()
                .limit(1)
                .flatMap(line -> Stream.of(line.split(" +", -1)).skip(1).limit(8))
                .mapToLong(Long::parseLong)
                .toArray();
        return ticks.length == 0
                ? new Ticks(0, 0)
                : new Ticks(Arrays.stream(ticks).sum(), ticks[3] + ticks[4]);
    }

    /** Parses the lines of the form "name: value". */
    public Map<String, String> readFields(String file) {
        var fields = new HashMap<String, String>();
        for (String line : readLines(file)) {
            String[] parts = line.split(":", 2);
            fields.putIfAbsent(parts[0].strip(), parts[parts.length - 1].strip());
        }
        return fields;
    }

    List<String> readLines(String file) {
        try {
            return Files.readAllLines(root.resolve(file));
        } catch (IOException _) {
            return List.of();
        }
    }

    List<String> listNames(String directory) {
        String[] names = root.resolve(directory).toFile().list();
        return names == null ? List.of() : List.of(names);
    }
}
