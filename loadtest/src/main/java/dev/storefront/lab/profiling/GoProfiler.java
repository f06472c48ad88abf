package dev.storefront.lab.profiling;

import dev.storefront.launcher.ProcessSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the runtime/pprof profile that a Go target writes to CPU_PROFILE between two SIGUSR1 signals. */
final class GoProfiler implements Profiler {
    private static final String FILE_NAME = "cpu.pprof";

    @Override
    public void checkInstalled() {
        Profiler.requireExecutable("go", "Go, whose pprof tool reads the profile");
    }

    @Override
    public Map<String, String> createEnvironment(Map<String, String> targetEnvironment, Path outputDirectory) {
        return Map.of("CPU_PROFILE", outputDirectory.resolve(FILE_NAME).toString());
    }

    @Override
    public CollapsedStacks recordStacks(Recording recording) {
        ProcessSpec signal = ProcessSpec.ofShellScript(
                "kill", "kill -s USR1 " + recording.process().pid());
        signal.run();
        recording.awaitDuration();
        signal.run();
        Recording.awaitExit(
                List.of(recording.process()), "it must write CPU_PROFILE as loadtest/peers/go/cpuprofile does");
        String profile = recording.outputDirectory().resolve(FILE_NAME).toString();
        return parseTraces(ProcessSpec.of("pprof", "go", "tool", "pprof", "-traces", "-sample_index=samples", profile)
                .readOutput());
    }

    /** After the header, each block is a sample count and its frames from the leaf, one frame on each line. */
    static CollapsedStacks parseTraces(String traces) {
        var stacks = new CollapsedStacks();
        Stream.of(traces.split("(?m)^-+\\+-+$", -1))
                .skip(1)
                .map(block -> block.strip().split("\\s+", 2))
                .filter(countAndFrames -> countAndFrames.length == 2)
                .forEach(countAndFrames -> stacks.addStack(
                        countAndFrames[1]
                                .lines()
                                .map(frame -> frame.strip().replace(" (inline)", ""))
                                .toList()
                                .reversed(),
                        Long.parseLong(countAndFrames[0])));
        return stacks;
    }
}
