package dev.storefront.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storefront.lab.Lab;
import dev.storefront.lab.report.Comparison.Result;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.result.SampleRun;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ComparisonTest {
    private static final int INTERLEAVED = 1;
    private static final int SEQUENTIAL = 1000;
    private static final List<Run> BASELINE = createRuns(0, 396, 400, 404);

    @TempDir
    Path directory;

    @Test
    void regressionMustBeSignificantAndBeyondThreshold() {
        List<Run> slower = createRuns(SEQUENTIAL, 475.2, 480, 484.8);

        assertThat(Comparison.of(BASELINE, slower, 5).toMarkdown())
                .contains(
                        "| CPU µs/request | 400 | 480 | +20.0% | +17.7% to +22.3% | Welch, n=3, 92.0% | REGRESSION |");
        assertThat(Comparison.of(BASELINE, slower, 25).getSummary()).startsWith("No regression.");
        assertThat(Comparison.of(BASELINE, createRuns(SEQUENTIAL, 300, 480, 700), 5)
                        .getSummary())
                .contains("do not exclude one", "Regressions: 0", "inconclusive: 1");
        assertThat(Comparison.of(slower, BASELINE, 5).getSummary()).contains("Regressions: 0, improvements: 1");
    }

    @Test
    void pairsOnlyInterleavedRuns() {
        List<Run> drifting = createRuns(0, 300, 400, 500);

        assertThat(Comparison.of(drifting, createRuns(INTERLEAVED, 362, 478, 601), 5)
                        .toMarkdown())
                .contains("paired, n=3, 92.0% | REGRESSION");
        assertThat(Comparison.of(drifting, createRuns(SEQUENTIAL, 362, 478, 601), 5)
                        .toMarkdown())
                .contains("Welch, n=3, 92.0% | inconclusive");
    }

    @Test
    void omitsPairWithInvalidRunAndListsIt() {
        List<Run> after = Stream.concat(createRuns(INTERLEAVED, 396, 400).stream(), Stream.of(SampleRun.create(run -> {
                    run.startedAt = Instant.EPOCH.plusSeconds(21);
                    run.survived = false;
                })))
                .toList();

        assertThat(Comparison.of(BASELINE, after, 5).toMarkdown())
                .contains("paired, n=2", "| 3 of 3 | 2 of 3 | inconclusive |");
    }

    @Test
    void singleRepeatIsInconclusive() {
        Comparison comparison = Comparison.of(createRuns(0, 193), createRuns(SEQUENTIAL, 400), 5);

        assertThat(comparison.getResult()).isEqualTo(Result.INCONCLUSIVE);
        assertThat(comparison.getExitCode()).isZero();
        assertThat(comparison.toMarkdown()).contains("Inconclusive: too few repeats", "+107.3%");
    }

    @Test
    void lostRequestsLowerThroughputAndInvalidRunsAreRegressions() {
        assertThat(compareWithModifiedRuns(_ -> {}, run -> run.dropped = 30))
                .containsPattern("Failed or dropped % .* \\+0.50 points .* REGRESSION");
        assertThat(compareWithModifiedRuns(_ -> {}, run -> run.survived = false))
                .contains("| 2 of 2 | 0 of 2 | REGRESSION |");
        assertThat(compareWithModifiedRuns(
                        run -> {
                            run.profile = Profile.SATURATION;
                            run.seconds = 10;
                        },
                        run -> {
                            run.profile = Profile.SATURATION;
                            run.seconds = 20;
                        }))
                .containsPattern("Requests/s \\| 600 \\| 300 \\| -50.0% .* REGRESSION");
    }

    @Test
    void singleDisqualifiedRunIsRegression() {
        assertThat(Comparison.of(createRuns(0, 400), List.of(SampleRun.create(run -> run.failed = 4800)), 5)
                        .getExitCode())
                .isOne();
    }

    @Test
    void missingRowIsRegressionOnlyIfTargetWasRequestedAndCaseRan() {
        List<Run> before = List.of(
                SampleRun.create(run -> {}),
                SampleRun.create(run -> run.target = "rust"),
                SampleRun.create(run -> run.level = 900));

        Comparison notRequested =
                Comparison.of(before, List.of(SampleRun.create(run -> run.setup = Map.of(Run.TARGETS_KEY, "go"))), 5);
        Comparison requestedButMissing = Comparison.of(
                before, List.of(SampleRun.create(run -> run.setup = Map.of(Run.TARGETS_KEY, "go,rust"))), 5);

        assertThat(notRequested.getRegressionCount()).isZero();
        assertThat(notRequested.toMarkdown())
                .contains("| rust: home, 500/s, 12 s | 1 of 1 | missing | not run |")
                .contains("| go: home, 900/s, 12 s | 1 of 1 | missing | not run |");
        assertThat(requestedButMissing.getRegressionCount()).isOne();
        assertThat(requestedButMissing.toMarkdown())
                .contains("| rust: home, 500/s, 12 s | 1 of 1 | missing | REGRESSION |");
    }

    @Test
    void listsChangedTargetSettings() {
        Run changed = SampleRun.create(
                run -> run.configuration = new RunConfiguration(Map.of("SVC_CPUS", "2", "GOGC", "10"), 1024, 30, 10));
        Run otherTarget = SampleRun.create(run -> run.target = "rust");

        JsonNode json = JsonMapper.shared()
                .readTree(Comparison.of(BASELINE, List.of(otherTarget, changed), 5)
                        .toJson());

        assertThat(json.get("changed_settings").toString())
                .isEqualTo("{\"go: memory\":[\"512 MiB\",\"1024 MiB\"],\"go: env.GOGC\":[\"unset\",\"10\"]}");
    }

    @Test
    void listsOnlyChangedMetadata() {
        assertThat(compareWithModifiedRuns(
                        run -> run.setup = Map.of("Machine", "same", "Limits", "2 CPUs"),
                        run -> run.setup = Map.of("Machine", "same", "Limits", "4 CPUs", "JAVA_OPTS", "-X")))
                .contains("| Limits | 2 CPUs | 4 CPUs |", "| JAVA_OPTS | unset | -X |")
                .doesNotContain("Machine");
    }

    @Test
    void commandWritesMarkdownAndJson() {
        Path markdownFile = directory.resolve("ci/comparison.md");
        Path jsonFile = directory.resolve("ci/comparison.json");

        assertThat(runCompare(
                        storeRuns("before", BASELINE),
                        storeRuns("after", createRuns(SEQUENTIAL, 475.2, 480, 484.8)),
                        "--markdown=" + markdownFile,
                        "--json=" + jsonFile))
                .isOne();

        assertThat(markdownFile).content(UTF_8).startsWith("**Regression detected.");
        JsonNode json = JsonMapper.shared().readTree(jsonFile);
        assertThat(json.at("/result").asString()).isEqualTo("regression");
        assertThat(json.at("/metrics/0/metric").asString()).isEqualTo("cpu_us_per_request");
        assertThat(json.at("/metrics/0/change_pct").asDouble()).isCloseTo(20, within(1e-6));
        assertThat(json.at("/metrics/0/interval_pct/0").asDouble()).isCloseTo(17.7, within(0.05));
    }

    @Test
    void usageErrorsExitWithTwo() {
        String before = storeRuns("before", BASELINE);
        String otherTarget = storeRuns("other", List.of(SampleRun.create(run -> run.target = "rust")));

        assertThat(runCompare(before, before, "--threshold=2.5%")).isZero();
        assertThat(List.of(
                        runCompare(before),
                        runCompare(before, directory.resolve("absent").toString()),
                        runCompare(before, otherTarget),
                        runCompare(before, before, "--threshold=-1"),
                        runCompare(before, before, "--threshold=NaN"),
                        runCompare(before, before, "--json=" + directory),
                        runCompare(before, before, "--unknown")))
                .containsOnly(2);
    }

    private static String compareWithModifiedRuns(Consumer<SampleRun> before, Consumer<SampleRun> after) {
        return Comparison.of(
                        List.of(SampleRun.create(before), SampleRun.create(before)),
                        List.of(SampleRun.create(after), SampleRun.create(after)),
                        5)
                .toMarkdown();
    }

    /** Creates runs that start 10 s apart, from {@code startSecond}. */
    private static List<Run> createRuns(int startSecond, double... microsPerRequest) {
        return IntStream.range(0, microsPerRequest.length)
                .mapToObj(index -> SampleRun.create(run -> {
                    run.startedAt = Instant.EPOCH.plusSeconds(startSecond + 10L * index);
                    run.targetCores = _ -> microsPerRequest[index] * 500 / 1e6;
                }))
                .toList();
    }

    private static int runCompare(String... arguments) {
        return Lab.createCommandLine()
                .execute(Stream.concat(Stream.of("compare"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private String storeRuns(String name, List<Run> runs) {
        ResultDirectory results = ResultDirectory.create(directory.resolve(name));
        runs.forEach(results::addRun);
        return results.path().toString();
    }
}
