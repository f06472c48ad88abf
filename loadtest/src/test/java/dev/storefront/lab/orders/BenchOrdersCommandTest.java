package dev.storefront.lab.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.environment.EnvironmentVariables;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class BenchOrdersCommandTest {
    @Test
    void dryRunPrintsOnlyPlan() {
        assertThat(runCommand(Map.of("DRY_RUN", "1", "STOREFRONT_EXPLICIT_VARIABLES", "SCENARIO DRY_RUN")))
                .isEqualTo("""
                        orders, 10 s: the service under wrk, then pgbench
                        Repeats: 4
                        Runs: 8
                        Warm-up: 20 s
                        Estimated duration, without builds: 1 min 55 s
                        """);
    }

    @Test
    void rejectsMisspelledSettings() {
        assertThatThrownBy(() -> runCommand(Map.of("DRY_RUN", "1", "STOREFRONT_EXPLICIT_VARIABLES", "DURATON")))
                .hasMessageStartingWith("unknown setting DURATON; the nearest valid name is DURATION");
        assertThatThrownBy(() -> runCommand(Map.of("DRY_RUN", "1", "REPEAT", "2")))
                .hasMessageContaining("the nearest valid name is REPEATS");
    }

    private static String runCommand(Map<String, String> variables) {
        var output = new ByteArrayOutputStream();
        CommandLine.populateCommand(new BenchOrdersCommand(), "--duration=10s", "--warmup=20s", "--repeats=4")
                .run(new EnvironmentVariables(variables), new PrintStream(output, true, UTF_8));
        return output.toString(UTF_8);
    }
}
