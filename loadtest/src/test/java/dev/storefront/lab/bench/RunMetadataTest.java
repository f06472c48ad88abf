package dev.storefront.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunMetadataTest {
    @Test
    void storesReleasedKeys() {
        var environment = new EnvironmentVariables(Map.of(
                "MODE", "local", "JAVA_OPTS", "-Xss1m", "MAX_IN_FLIGHT", "9", "LATENCY_MS", "8", "JITTER_MS", "7"));
        TestEnvironmentSettings settings = TestEnvironmentSettings.from(environment);

        Map<String, String> metadata = RunMetadata.collect(
                settings,
                BenchmarkPlan.from(environment),
                new BenchmarkRunnerTest.FailingTestEnvironment("go", "rust"),
                "k6 v1",
                Optional.of("Postgres 17"));

        assertThat(metadata.keySet())
                .containsExactly(
                        "Machine",
                        "Limits",
                        "Targets",
                        "Commit",
                        "Generators",
                        "Servers",
                        "Catalog",
                        "Database pool",
                        "Warm-up",
                        "Parity",
                        "bin/jvm.options",
                        "JAVA_OPTS",
                        "MAX_IN_FLIGHT",
                        "LATENCY_MS",
                        "JITTER_MS");
        assertThat(metadata).containsEntry("Targets", "go,rust");
    }

    @Test
    void namesSkippedPeerWithItsBuildError() {
        var environment = new EnvironmentVariables(Map.of("MODE", "local"));

        assertThat(RunMetadata.collect(
                        TestEnvironmentSettings.from(environment),
                        BenchmarkPlan.from(environment),
                        new BenchmarkRunnerTest.FailingTestEnvironment(List.of(), Map.of("cpp", "libpq not found")),
                        "k6 v1",
                        Optional.empty()))
                .containsEntry("Skipped target cpp", "build failed: libpq not found");
    }

    @Test
    void externalServerHasNoLocalCommitOrFlags() {
        var environment = new EnvironmentVariables(Map.of("URL", "http://127.0.0.1:1", "JAVA_OPTS", "-Xss1m"));

        assertThat(RunMetadata.collect(
                        TestEnvironmentSettings.from(environment),
                        BenchmarkPlan.from(environment),
                        new BenchmarkRunnerTest.FailingTestEnvironment("url"),
                        "k6 v1",
                        Optional.empty()))
                .containsOnlyKeys(
                        "Machine", "Limits", "Targets", "Lab commit", "Generators", "Catalog", "Warm-up", "Parity");
    }

    @Test
    void reportsSkippedChecksWithoutProc(@TempDir Path proc) throws IOException {
        assertThat(RunMetadata.describeSkippedChecks(new ProcFiles(proc)))
                .contains("did not check whether the machine");

        Files.writeString(proc.resolve("stat"), "cpu  1 2 3 4 5 6 7 8 0 0\n");
        assertThat(RunMetadata.describeSkippedChecks(new ProcFiles(proc))).isEmpty();
    }
}
