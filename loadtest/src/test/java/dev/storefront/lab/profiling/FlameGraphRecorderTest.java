package dev.storefront.lab.profiling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FlameGraphRecorderTest {
    @TempDir
    Path directory;

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "flame graphs need MODE=local, which needs Linux")
    void recordsMethodNamesOfRunningJvm() throws IOException {
        Files.writeString(directory.resolve("Busy.java"), """
                void main() throws IOException {
                    Files.createFile(Path.of("ready"));
                    spinForever();
                }

                void spinForever() {
                    while (true) {
                        Thread.onSpinWait();
                    }
                }
                """);
        var recorder = new FlameGraphRecorder("async-profiler", directory.resolve("profile"));
        Path htmlFile = directory.resolve("busy.html");

        try (ChildProcess jvm = ProcessSpec.of("java", System.getProperty("java.home") + "/bin/java", "Busy.java")
                .withDirectory(directory)
                .withEnvironment(recorder.createEnvironment(Map.of()))
                .withLogFile(directory.resolve("java.log"))
                .start()) {
            jvm.awaitReady(Duration.ofMinutes(2), () -> Files.exists(directory.resolve("ready")));
            recorder.recordFlameGraph(jvm.listProcessTree().getFirst(), Duration.ofSeconds(1), "Busy", htmlFile);
        }

        assertThat(htmlFile).content().contains("Busy (async-profiler)", "spinForever");
    }

    @Test
    void preservesTargetsOwnOptions() {
        assertThat(new FlameGraphRecorder("node", directory).createEnvironment(Map.of("NODE_OPTIONS", "--jitless")))
                .extractingByKey("NODE_OPTIONS")
                .asString()
                .startsWith("--jitless --cpu-prof ");
    }

    @Test
    void rejectsUnknownProfiler() {
        assertThatThrownBy(() -> new FlameGraphRecorder("gprof", directory))
                .hasMessage("the descriptor has profiler=gprof; expected async-profiler, pprof, perf, py-spy or node");
    }
}
