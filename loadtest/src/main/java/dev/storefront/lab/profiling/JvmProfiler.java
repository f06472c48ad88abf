package dev.storefront.lab.profiling;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Attaches async-profiler, whose native library is in the lab's class path, to the target's JVM. */
final class JvmProfiler implements Profiler {
    /** Without DebugNonSafepoints, time in an inlined method is attributed to the nearest safepoint. */
    @Override
    public Map<String, String> createEnvironment(Map<String, String> targetEnvironment, Path outputDirectory) {
        return Profiler.appendOptions(
                targetEnvironment,
                "JDK_JAVA_OPTIONS",
                "-XX:+EnableDynamicAgentLoading -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints");
    }

    @Override
    public CollapsedStacks recordStacks(Recording recording) throws IOException {
        ProcessHandle jvm = recording.listProcesses().stream()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow(() -> new LauncherException("the target has no java process for async-profiler"));
        Path library = extractLibrary(recording.outputDirectory());
        Path outputFile = recording.outputDirectory().resolve("jvm.collapsed");
        executeCommand(jvm, library, "start,event=cpu,interval=2ms");
        recording.awaitDuration();
        // "ann" marks each frame as compiled, inlined, interpreted or kernel, which determines its colour.
        executeCommand(jvm, library, "stop,collapsed,ann,file=" + outputFile);
        return CollapsedStacks.parse(Files.readString(outputFile));
    }

    private static Path extractLibrary(Path directory) throws IOException {
        String platform = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        Path library = directory.resolve("libasyncProfiler.so");
        try (var input = JvmProfiler.class.getResourceAsStream("/" + platform + "/" + library.getFileName())) {
            if (input == null) {
                throw new LauncherException("async-profiler is not in the lab's class path; run make build");
            }
            Files.copy(input, library);
        }
        return library;
    }

    private static void executeCommand(ProcessHandle jvm, Path library, String command) throws IOException {
        try {
            VirtualMachine virtualMachine = VirtualMachine.attach(Long.toString(jvm.pid()));
            try {
                virtualMachine.loadAgentPath(library.toString(), command);
            } finally {
                virtualMachine.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
            throw new LauncherException("async-profiler could not execute \"" + command + "\"", e);
        }
    }
}
