package dev.storefront.lab.profiling;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Polling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The process tree to sample, for how long, and the temporary directory for the profiler's output. */
record Recording(ProcessHandle process, Duration duration, Path outputDirectory) {
    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(30);

    List<ProcessHandle> listProcesses() {
        return Stream.concat(Stream.of(process), process.descendants()).toList();
    }

    String formatSeconds() {
        return Long.toString(duration.toSeconds());
    }

    void awaitDuration() {
        if (Polling.waitUntil(duration, () -> !process.isAlive())) {
            throw new LauncherException("the process exited while it was being profiled");
        }
    }

    /** Waits for processes that write their profile as they exit. */
    static void awaitExit(List<ProcessHandle> processes, String hint) {
        if (!Polling.waitUntil(EXIT_TIMEOUT, () -> processes.stream().noneMatch(ChildProcess::isRunning))) {
            throw new LauncherException("the process did not exit within " + EXIT_TIMEOUT.toSeconds() + " s; " + hint);
        }
    }
}
