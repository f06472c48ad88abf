package dev.storefront.launcher;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a process to start. By default it inherits the environment, working directory and output. */
public final class ProcessSpec {
    private final String name;
    private final ProcessBuilder builder;
    private @Nullable Path logFile;
    private @Nullable String stopSignal;

    private ProcessSpec(String name, List<String> command) {
        this.name = name;
        this.builder =
                new ProcessBuilder(command).redirectOutput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
    }

    /** {@code name} identifies the process in error messages. */
    public static ProcessSpec of(String name, List<String> command) {
        return new ProcessSpec(name, ChildProcess.prependSetsid(command));
    }

    public static ProcessSpec of(String name, String... command) {
        return of(name, List.of(command));
    }

    public static ProcessSpec ofShellScript(String name, String script) {
        return of(name, "sh", "-c", script);
    }

    public ProcessSpec withDirectory(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** Adds to the environment; an empty value removes the variable. */
    public ProcessSpec withEnvironment(Map<String, String> variables) {
        builder.environment().putAll(variables);
        variables.keySet().forEach(variable -> builder.environment().remove(variable, ""));
        return this;
    }

    /** Removes every variable, including the inherited ones. */
    public ProcessSpec withEmptyEnvironment() {
        builder.environment().clear();
        return this;
    }

    /** Appends both output streams to a file. */
    public ProcessSpec withLogFile(Path file) {
        logFile = file;
        builder.redirectErrorStream(true).redirectOutput(Redirect.appendTo(file.toFile()));
        return this;
    }

    /** Sets the signal that stops the process, which is also sent if this JVM is killed. */
    ProcessSpec withStopSignal(String signal) {
        stopSignal = signal;
        return this;
    }

    public ChildProcess start() {
        if (ShutdownHooks.isShuttingDown()) {
            throw new LauncherException("cannot start " + name + " during shutdown");
        }
        try {
            return new ChildProcess(name, builder.start(), logFile, stopSignal);
        } catch (IOException e) {
            throw new LauncherException("cannot start " + name, e);
        }
    }

    /** Runs to completion. Throws unless the exit status is 0. */
    public void run() {
        try (ChildProcess child = start()) {
            if (child.waitFor() != 0) {
                throw child.createFailure("failed");
            }
        }
    }

    /** Runs to completion and returns stdout and stderr. Throws unless the exit status is 0. */
    public String readOutput() {
        Path directory = Directories.createTemporaryDirectory("output");
        try {
            Path file = directory.resolve("output");
            withLogFile(file).run();
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new LauncherException("cannot read the output of " + name, e);
        } finally {
            Directories.deleteRecursively(directory);
        }
    }
}
