package dev.storefront.lab.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.bench.ScheduledSession;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.PlannedRun;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.SampleRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCompareCommandTest {
    private final List<String> executionOrder = new ArrayList<>();

    @TempDir
    Path directory;

    @Test
    void pairsSessionsAndAlternatesWhichRevisionIsFirst() {
        ScheduledSession.runAll(SessionInterleaver.interleaveSessions(
                List.of(createSession("base", "go", 1), createSession("base", "go", 2)),
                List.of(
                        createSession("head", "rust", 1),
                        createSession("head", "go", 1),
                        createSession("head", "go", 2))));

        assertThat(executionOrder).containsExactly("base go 1", "head go 1", "head go 2", "base go 2", "head rust 1");
    }

    @Test
    void appliesDefaultsOnlyToUnsetVariables() {
        assertThat(BenchCompareCommand.applyDefaults(new EnvironmentVariables(Map.of("DURATION", "5s", "REPEATS", "")))
                        .variables())
                .isEqualTo(Map.of("DURATION", "5s", "REPEATS", "8", "MODE", "local", "TARGETS", "java"));
    }

    @ParameterizedTest
    @CsvSource({
        "BASE,'',BASE is not set",
        "MODE,compose,local processes only",
        "THRESHOLD,five,THRESHOLD has \"five\"",
        "TARGETS,cobol,unknown target \"cobol\""
    })
    void rejectsInvalidSettingBeforeBuilding(String name, String value, String expectedMessage) {
        var environment = BenchCompareCommand.applyDefaults(new EnvironmentVariables(Map.of(name, value)));

        assertThatThrownBy(() -> BenchCompareCommand.compareRevisions(environment))
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource({"200,0,no_regression", "240,1,regression"})
    void writesBothFormatsAndReturnsExitStatus(double headMicros, int expectedStatus, String expectedResult) {
        int status = BenchCompareCommand.writeComparison(
                createRuns(200), createRuns(headMicros), 5, new ResultDirectory(directory));

        assertThat(status).isEqualTo(expectedStatus);
        assertThat(directory.resolve("comparison.json")).content().contains("\"result\" : \"" + expectedResult + "\"");
        assertThat(directory.resolve("comparison.md")).content().contains("Regressions: " + expectedStatus);
    }

    @Test
    void rejectsBaseTargetThatNeverStarted() {
        Run rust = SampleRun.createWithCpuCost("rust", 100, 1);
        Run failed =
                Run.createFailed(rust.target(), rust.benchmarkCase(), 1, rust.startedAt(), Map.of(), 2, "it exited");
        List<Run> baseRuns =
                Stream.concat(createRuns(200).stream(), Stream.of(failed)).toList();

        assertThatThrownBy(() -> BenchCompareCommand.writeComparison(
                        baseRuns, createRuns(200), 5, new ResultDirectory(directory)))
                .hasMessage("target rust of BASE could not be measured: it exited");
    }

    private ScheduledSession createSession(String revision, String target, int repeat) {
        var plannedRun = new PlannedRun(target, new BenchmarkCase("mixed", Profile.CONSTANT, 500, 10), repeat);
        return new ScheduledSession(
                List.of(plannedRun), () -> executionOrder.add(revision + " " + target + " " + repeat));
    }

    private static List<Run> createRuns(double cpuMicrosPerRequest) {
        return IntStream.rangeClosed(1, 6)
                .mapToObj(repeat -> SampleRun.createWithCpuCost("go", cpuMicrosPerRequest + repeat, repeat))
                .toList();
    }
}
