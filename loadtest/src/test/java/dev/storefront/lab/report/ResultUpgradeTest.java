package dev.storefront.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.Lab;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.ResultJson;
import dev.storefront.lab.result.Run;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The fixture is the output of {@code make bench} in release 0.1.0, without its two report files. */
class ResultUpgradeTest {
    private static final Path FIXTURE = Project.getRoot().resolve("loadtest/src/test/resources/results-0.1.0");

    @TempDir
    Path directory;

    @Test
    void reportReproducesReleasedCsv() throws IOException {
        PathUtils.copyDirectory(FIXTURE.resolve("runs"), Files.createDirectory(directory.resolve("runs")));

        assertThat(Lab.createCommandLine().execute("report", directory.toString()))
                .isZero();

        assertThat(directory.resolve("results.csv")).hasSameBinaryContentAs(FIXTURE.resolve("results.csv"));
        assertThat(directory.resolve("report.md"))
                .content(UTF_8)
                .contains("| 8,275 (one repeat) |", "by 30 ± 10 ms", "The limits were not enforced", "bb76d964fff6");
    }

    @Test
    void storesRunsWithReleasedFileNamesAndContent() throws IOException {
        new ResultDirectory(FIXTURE).readRuns().forEach(ResultDirectory.create(directory)::addRun);

        try (var files = Files.list(directory.resolve("runs"))) {
            assertThat(files)
                    .hasSize(4)
                    .allSatisfy(file -> assertThat(readReleasedKeys(file))
                            .isEqualTo(ResultJson.MAPPER.readTree(FIXTURE.resolve(directory.relativize(file)))));
        }
    }

    private static JsonNode readReleasedKeys(Path file) {
        JsonNode run = ResultJson.MAPPER.readTree(file);
        for (String key : List.of("peer", "configuration", "warmUp", "targetCpuBreakdown", "otherCpu")) {
            run.findParents(key).forEach(parent -> parent.asObject().remove(key));
        }
        return run;
    }

    @Test
    void comparesReleasedRuns() {
        List<Run> runs = new ResultDirectory(FIXTURE).readRuns();

        assertThat(Lab.createCommandLine().execute("compare", FIXTURE.toString(), FIXTURE.toString()))
                .isZero();
        assertThat(Comparison.of(runs, runs, 5).toMarkdown())
                .contains("| java: mixed, 50/s, 3 s | CPU µs/request | 8,275 | 8,275 |");
    }

    @Test
    void keepsReleasedProfileNames() {
        assertThat(ResultJson.MAPPER.writeValueAsString(Profile.values())).isEqualTo("""
            ["COLD","CONSTANT","RAMP","STRESS","CAPACITY","SATURATION"]""");
        assertThat(Stream.of(Profile.values()).map(Profile::getId))
                .containsExactly("cold", "constant", "ramp", "stress", "capacity", "saturation");
    }

    @Test
    void rejectsRunWithMissingKey() throws IOException {
        String json = Files.readString(FIXTURE.resolve("runs/0001-java-mixed-constant-50.json"));
        var results = new ResultDirectory(directory);
        results.writeFile("runs/0001.json", json.replace("\"life\"", "\"renamed\""));

        assertThatThrownBy(results::readRuns).hasMessageContainingAll("0001.json", "life");
    }
}
