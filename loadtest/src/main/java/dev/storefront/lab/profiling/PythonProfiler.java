package dev.storefront.lab.profiling;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs py-spy on the target and its forked workers. */
final class PythonProfiler implements Profiler {
    @Override
    public void checkInstalled() {
        Profiler.requireExecutable("py-spy", "it with: pipx install py-spy");
    }

    @Override
    public CollapsedStacks recordStacks(Recording recording) throws IOException {
        Path outputFile = recording.outputDirectory().resolve("python.collapsed");
        try {
            ProcessSpec.of(
                            "py-spy",
                            "py-spy",
                            "record",
                            "--pid=" + recording.process().pid(),
                            "--subprocesses",
                            "--nonblocking",
                            "--nolineno",
                            "--format=raw",
                            "--duration=" + recording.formatSeconds(),
                            "--output=" + outputFile)
                    .readOutput();
        } catch (LauncherException e) {
            throw new LauncherException(
                    e.getMessage() + "\nWithout root, py-spy needs: sudo sysctl kernel.yama.ptrace_scope=0");
        }
        return parseRawOutput(Files.readString(outputFile));
    }

    /** Removes the frames that name each process, so that the workers' stacks merge. */
    static CollapsedStacks parseRawOutput(String rawOutput) {
        return CollapsedStacks.parse(rawOutput.replaceAll("(?m)^(process \\d+:\".*?\"(;|(?= \\d+$)))+", ""));
    }
}
