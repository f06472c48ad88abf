package dev.storefront.lab.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltTargetsTest {
    @TempDir
    Path directory;

    @Test
    void skipsDefaultPeerWhoseBuildFails() throws IOException {
        BuiltTargets built = BuiltTargets.buildAll(
                List.of(
                        createTarget("failing", "build=echo libpq not found; echo token=hunter2; exit 3"),
                        createTarget("no-version", "version=false"),
                        createTarget("working", "build=true")),
                true);

        assertThat(built.targets()).containsOnlyKeys("working");
        assertThat(built.metadata()).map(TargetMetadata::name).containsExactly("working");
        assertThat(built.failures()).containsOnlyKeys("failing", "no-version");
        assertThat(built.failures().get("failing")).contains("libpq not found").doesNotContain("hunter2", "\n");
    }

    @Test
    void buildFailureOfNamedPeerOrServiceThrows() throws IOException {
        List<Target> peers = List.of(createTarget("peer", "build=false"));
        List<Target> services = List.of(createTarget("service", "build=false\npeer=false"));

        assertThatThrownBy(() -> BuiltTargets.buildAll(peers, false)).hasMessageContaining("target peer");
        assertThatThrownBy(() -> BuiltTargets.buildAll(services, true)).hasMessageContaining("target service");
    }

    @Test
    void typeScriptBuildRejectsOlderNode() throws IOException {
        Path node = Files.writeString(directory.resolve("node"), "#!/bin/sh\necho v24.11.0\n");
        Files.setPosixFilePermissions(node, PosixFilePermissions.fromString("rwx------"));
        Target target = createTarget(
                "typescript", "dir=loadtest/peers/typescript\nbuild=PATH=\"" + directory + ":$PATH\" ./install");

        assertThat(BuiltTargets.buildAll(List.of(target), true).failures().get("typescript"))
                .contains("needs Node.js 26 or later; node on the PATH is v24.11.0");
    }

    private Target createTarget(String name, String properties) throws IOException {
        return Target.read(Files.writeString(directory.resolve(name + ".properties"), "run=true\n" + properties));
    }
}
