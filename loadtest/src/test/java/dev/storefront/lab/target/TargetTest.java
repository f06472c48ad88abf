package dev.storefront.lab.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
    @TempDir
    Path directory;

    @Test
    void rejectsNonBooleanSameWork() throws IOException {
        Path file = Files.writeString(directory.resolve("zig.properties"), "run=./server\nsame_work=yes\n");

        assertThatThrownBy(() -> Target.read(file)).hasMessageContaining("same_work=yes; expected true or false");
    }

    @ParameterizedTest
    @CsvSource({
        "samework=false,unknown key samework; the nearest valid key is same_work",
        "GOGC=10,the nearest valid key is env.GOGC",
        "evn.GOGC=10,the nearest valid key is env.GOGC",
        "workloads=croe,workloads=croe; expected any of core"
    })
    void rejectsUnknownKeyOrWorkload(String line, String expectedMessage) throws IOException {
        Path file = Files.writeString(directory.resolve("zig.properties"), "run=./server\n" + line);

        assertThatThrownBy(() -> Target.read(file)).hasMessageContaining(expectedMessage);
    }

    @Test
    void onlyServiceDescriptorsAreNotPeers() throws IOException {
        assertThat(Target.read(Files.writeString(directory.resolve("javascript.properties"), "run=node ."))
                        .peer())
                .isTrue();
        assertThat(Target.listAll())
                .filteredOn(target -> !target.peer())
                .map(Target::name)
                .containsExactly("java", "java-same-work", "java-webflux");
    }

    @Test
    void isolatedTargetInheritsNothingAndReceivesSigterm() throws IOException {
        Files.writeString(directory.resolve("ready"), "");
        Path descriptor = Files.writeString(directory.resolve("files.properties"), "dir=" + directory + """

                run=env; trap 'echo received SIGTERM; exit' TERM; "$JAVA_HOME/bin/jwebserver" -b $HOST -p $PORT & wait
                """);
        Path logFile = directory.resolve("files.log");

        try (RunningTarget running = Target.read(descriptor).startIsolated(Map.of("GOGC", "10"), logFile, List.of())) {
            assertThat(running.process().stop(Duration.ofSeconds(30))).isTrue();
        }

        assertThat(Files.readAllLines(logFile))
                .contains("GOGC=10", "received SIGTERM")
                .noneMatch(line -> line.matches("(HOME|PATH)=.*"));
    }

    @Test
    void javaWebfluxDoesSameWorkWithoutFastPath() {
        Target target = Target.findByName("java-webflux");

        assertThat(target.environment()).isEqualTo(Map.of("SAME_WORK", "true", "FAST_PATH", "false"));
        assertThat(target.sameWork()).isTrue();
        assertThat(target.composeService()).isEqualTo("java-webflux");
        assertThat(Target.listAll()).map(Target::name).startsWith("java", "java-same-work", "java-webflux");
    }

    @Test
    void readsReleasedDescriptorKeys() throws IOException {
        Path file = Files.writeString(directory.resolve("zig.properties"), """
                label=Zig
                dir=peers/zig
                needs=zig, cc
                version=zig version
                build=zig build
                run=exec ./server
                same_work=false
                workloads=core,revenue
                compose_service=zig-peer
                env.MODE=fast
                """);

        assertThat(Target.read(file))
                .isEqualTo(new Target(
                        "zig",
                        "Zig",
                        Project.getRoot().resolve("peers/zig"),
                        List.of("zig", "cc"),
                        "zig version",
                        "zig build",
                        "exec ./server",
                        false,
                        true,
                        false,
                        Optional.empty(),
                        List.of("core", "revenue"),
                        "zig-peer",
                        Map.of("MODE", "fast")));
    }
}
