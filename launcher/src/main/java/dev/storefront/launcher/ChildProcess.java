package dev.storefront.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;

/** A running process and its descendants. They stop when this JVM exits, even after SIGKILL. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);
    private static final boolean HAS_SETSID = Platform.findExecutable("setsid").isPresent();

    /** {@code read} returns when this JVM's end of the pipe closes, which SIGKILL also causes. */
    private static final String WATCHDOG_SCRIPT =
            "trap '' INT HUP; read -r _; kill -s \"$1\" -- \"-$2\" || kill -s \"$1\" \"$2\"; kill -s CONT \"$2\"";

    private final String name;
    private final Process process;
    private final Process watchdog;
    private final @Nullable Path logFile;
    private final String stopSignal;

    ChildProcess(String name, Process process, @Nullable Path logFile, @Nullable String stopSignal) throws IOException {
        this.name = name;
        this.process = process;
        this.logFile = logFile;
        this.stopSignal = stopSignal == null ? "TERM" : stopSignal;
        process.getOutputStream().close();
        watchdog = startScript(
                WATCHDOG_SCRIPT, List.of(stopSignal == null ? "KILL" : stopSignal, Long.toString(process.pid())));
        var _ = process.onExit().thenRun(watchdog.toHandle()::destroyForcibly);
        ShutdownHooks.register(this);
    }

    /** A new session does not receive the terminal's SIGINT, so shutdown hooks can stop children in order. */
    static List<String> prependSetsid(List<String> command) {
        return HAS_SETSID ? Stream.concat(Stream.of("setsid"), command.stream()).toList() : command;
    }

    /** Unlike {@link ProcessHandle#isAlive}, returns false for a zombie process, which has no command. */
    public static boolean isRunning(ProcessHandle handle) {
        return handle.info().command().isPresent();
    }

    public long getPid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Returns the process, followed by its descendants. */
    public List<ProcessHandle> listProcessTree() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    public int waitFor() {
        return process.onExit().join().exitValue();
    }

    /** Waits for {@code ready}. Throws with the log's last lines if the process exits or {@code timeout} elapses. */
    public void awaitReady(Duration timeout, BooleanSupplier ready) {
        if (!Polling.waitUntil(timeout, () -> !isAlive() || ready.getAsBoolean())) {
            throw createFailure("was not ready after " + timeout.toSeconds() + " s");
        }
        if (!isAlive()) {
            throw createFailure("exited during startup");
        }
    }

    public LauncherException createFailure(String reason) {
        String status = isAlive() ? "" : " (exit status " + process.exitValue() + ")";
        return new LauncherException(name + " " + reason + status + readLogTail());
    }

    /** Sends SIGSTOP to the process tree: its connections stay open but unresponsive. */
    public void suspend() {
        sendSignal("STOP", List.of(process.toHandle())); // First, so that it cannot fork.
        sendSignal("STOP", listProcessTree());
    }

    /** Suspends one process of the tree, such as a single Postgres session. */
    public void suspendDescendant(long pid) {
        sendSignal(
                "STOP",
                process.descendants().filter(handle -> handle.pid() == pid).toList());
    }

    public void resume() {
        sendSignal("CONT", listProcessTree());
    }

    /** Sends the stop signal without waiting. */
    public void terminate() {
        sendSignal(stopSignal, List.of(process.toHandle()));
    }

    /** Sends SIGKILL to the process tree and waits for it to exit. */
    public void kill() {
        List<ProcessHandle> tree = listProcessTree();
        tree.forEach(ProcessHandle::destroyForcibly);
        waitFor();
        // Postgres cannot restart while a killed backend is still attached to its shared memory.
        if (!Polling.waitUntil(STOP_TIMEOUT, () -> tree.stream().noneMatch(ChildProcess::isRunning))) {
            throw createFailure("has descendants that survived SIGKILL");
        }
    }

    /**
     * Sends the stop signal, waits up to {@code timeout}, then kills the remaining processes. Returns false if the
     * timeout elapsed.
     */
    public synchronized boolean stop(Duration timeout) {
        if (!isAlive()) {
            return true;
        }
        List<ProcessHandle> tree = listProcessTree();
        resume();
        terminate();
        boolean exited = Polling.waitUntil(timeout, () -> !isAlive());
        tree.forEach(ProcessHandle::destroyForcibly);
        waitFor();
        return exited;
    }

    @Override
    public synchronized void close() {
        stop(STOP_TIMEOUT);
        watchdog.toHandle().destroyForcibly();
        watchdog.onExit().join();
        ShutdownHooks.unregister(this);
    }

    static void sendSignal(String signal, List<ProcessHandle> processes) {
        var arguments = new ArrayList<>(List.of("-s", signal));
        processes.stream().filter(ProcessHandle::isAlive).forEach(handle -> arguments.add(Long.toString(handle.pid())));
        try {
            startScript("kill \"$@\"", arguments).onExit().join();
        } catch (IOException e) {
            throw new LauncherException("cannot send SIG" + signal, e);
        }
    }

    private static Process startScript(String script, List<String> arguments) throws IOException {
        var command = new ArrayList<>(List.of("sh", "-c", script, "sh"));
        command.addAll(arguments);
        return new ProcessBuilder(prependSetsid(command))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    private String readLogTail() {
        if (logFile == null) {
            return "";
        }
        try (var reader = ReversedLinesFileReader.builder()
                .setPath(logFile)
                .setCharset(UTF_8)
                .get()) {
            String lines = reader.toString(12).strip();
            return lines.isEmpty() ? "" : (lines.contains("\n") ? ":\n" : ": ") + lines;
        } catch (IOException _) {
            return "; its log " + logFile + " cannot be read";
        }
    }
}
