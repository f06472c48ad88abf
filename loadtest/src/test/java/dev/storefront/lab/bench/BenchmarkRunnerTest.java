package dev.storefront.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.environment.Backends;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.ResourceMonitor;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.parity.ParityChecker;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.SampleRun;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No target here stays alive to receive load, so neither generator is needed. */
class BenchmarkRunnerTest {
    @TempDir
    Path directory;

    @Test
    void storesFailureForEveryCaseAndContinuesWithNextTarget() throws IOException {
        var environment = new EnvironmentVariables(Map.of("MODE", "local", "REPEATS", "1", "RATE", "10,20"));
        var testEnvironment = new FailingTestEnvironment("unstartable", "unchecked", "dead");
        ResultDirectory resultDirectory = ResultDirectory.create(directory);

        ScheduledSession.runAll(new BenchmarkRunner(
                        testEnvironment,
                        TestEnvironmentSettings.from(environment),
                        BenchmarkPlan.from(environment),
                        new K6(true),
                        Map.of(),
                        resultDirectory,
                        directory)
                .scheduleSessions(Map.of(testEnvironment.getTargets().get(1), "it did not start for parity")));

        assertThat(resultDirectory.readRuns())
                .extracting(
                        run -> run.target().name() + " " + run.benchmarkCase().level() + ": " + run.failure())
                .containsExactly(
                        "unstartable 10: it exited during startup",
                        "unstartable 20: it exited during startup",
                        "unchecked 10: it did not start for parity",
                        "unchecked 20: it did not start for parity",
                        "dead 10: the process exited before this run",
                        "dead 20: the process exited before this run");
        assertThat(resultDirectory.readPlan()).hasSize(6);
        assertThat(resultDirectory.findMissingRuns()).isEmpty();

        Files.delete(directory.resolve("runs/0006-dead-mixed-constant-20.json"));
        assertThat(resultDirectory.findMissingRuns())
                .containsExactly(resultDirectory.readPlan().getLast());
    }

    @Test
    void disqualifiedRunFailsBenchmark() {
        Run failing = SampleRun.create(run -> run.failed = 4800);

        assertThatThrownBy(() ->
                        BenchCommand.requireSuccess(List.of(SampleRun.createWithCpuCost("rust", 100, 1), failing)))
                .hasMessage("disqualified for failed requests: go (home, 500/s, 12 s)");
    }

    @Test
    void parityDoesNotStartTargetWithoutScenario() {
        assertThat(ParityChecker.checkScenarios(new FailingTestEnvironment("unstartable"), 10, 1, List.of("revenue")))
                .isEmpty();
    }

    @Test
    void parityReportsTargetThatFailsToStart() {
        var testEnvironment = new FailingTestEnvironment("unstartable");

        assertThat(ParityChecker.checkAllTargets(testEnvironment, 10, 1))
                .isEqualTo(Map.of(testEnvironment.getTargets().getFirst(), "it exited during startup"));
    }

    record FailingTestEnvironment(List<TargetMetadata> targets, Map<String, String> buildFailures)
            implements TestEnvironment {
        FailingTestEnvironment(String... names) {
            this(
                    Stream.of(names)
                            .map(name -> new TargetMetadata(name, name, true, true, List.of("core"), "1", "serve"))
                            .toList(),
                    Map.of());
        }

        @Override
        public Map<String, String> getBuildFailures() {
            return buildFailures;
        }

        @Override
        public List<TargetMetadata> getTargets() {
            return targets;
        }

        @Override
        public TargetServer launch(TargetMetadata targetMetadata) {
            if (targetMetadata.name().equals("unstartable")) {
                throw new LauncherException("it exited during startup:\nthe end\nof its log");
            }
            return new TargetServer(1L, Optional::empty, () -> false, () -> {});
        }

        @Override
        public String getUrl() {
            throw new AssertionError("no load may be sent");
        }

        @Override
        public Optional<Backends> getBackends() {
            return Optional.empty();
        }

        @Override
        public Map<String, ResourceMonitor> startBackendMonitors() {
            return Map.of();
        }

        @Override
        public void restartMock() {}

        @Override
        public String describeLimits() {
            return "";
        }

        @Override
        public void close() {}
    }
}
