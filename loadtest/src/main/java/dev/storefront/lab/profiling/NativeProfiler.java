package dev.storefront.lab.profiling;

import static java.util.stream.Collectors.joining;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs Linux perf. It unwinds with DWARF, so the measured binary needs symbols but no frame pointers. */
final class NativeProfiler implements Profiler {
    /** Matches an address, a symbol and its object file. */
    private static final Pattern FRAME_PATTERN = Pattern.compile("(?m)^\\t *\\p{XDigit}+ (.+) \\((.*)\\)$");

    @Override
    public void checkInstalled() {
        Profiler.requireExecutable("perf", "linux-perf (Debian) or linux-tools-generic (Ubuntu)");
    }

    @Override
    public CollapsedStacks recordStacks(Recording recording) {
        String dataFile = recording.outputDirectory().resolve("perf.data").toString();
        String pids = recording.listProcesses().stream()
                .map(process -> Long.toString(process.pid()))
                .collect(joining(","));
        try {
            // Unlike the default event, cpu-clock needs no hardware counters, which most virtual machines lack.
            ProcessSpec.of(
                            "perf record",
                            "perf",
                            "record",
                            "--event=cpu-clock",
                            "--freq=499",
                            "--call-graph=dwarf,32768",
                            "--no-buildid-cache",
                            "--output=" + dataFile,
                            "--pid=" + pids,
                            "sleep",
                            recording.formatSeconds())
                    .readOutput();
        } catch (LauncherException e) {
            throw new LauncherException(
                    e.getMessage() + "\nWithout root, perf needs: sudo sysctl kernel.perf_event_paranoid=1");
        }
        return parseScript(
                ProcessSpec.of("perf script", "perf", "script", "--input=" + dataFile, "--no-inline", "-Fip,sym,dso")
                        .readOutput());
    }

    /** Each paragraph is one sample, with its frames from the leaf. */
    static CollapsedStacks parseScript(String script) {
        var stacks = new CollapsedStacks();
        for (String sample : script.split("\n\n", -1)) {
            // The first line's indentation may have been stripped.
            List<String> frames = FRAME_PATTERN
                    .matcher("\t" + sample.stripLeading())
                    .results()
                    .map(NativeProfiler::formatFrame)
                    .toList();
            stacks.addStack(frames.reversed(), 1);
        }
        return stacks;
    }

    /** The suffix _[k] gives a frame the kernel's colour. A frame without a symbol is named after its object file. */
    private static String formatFrame(MatchResult frame) {
        String symbol = frame.group(1);
        String objectFile = frame.group(2);
        if (objectFile.equals("[kernel.kallsyms]")) {
            return symbol + "_[k]";
        }
        return symbol.equals("[unknown]") ? objectFile.substring(objectFile.lastIndexOf('/') + 1) : symbol;
    }
}
