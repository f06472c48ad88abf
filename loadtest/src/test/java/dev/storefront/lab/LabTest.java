package dev.storefront.lab;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

class LabTest {
    @Test
    void keepsReleasedCommands() {
        assertThat(Lab.createCommandLine().getSubcommands())
                .containsKeys(
                        "run", "api", "parity", "bench", "bench-shop", "bench-orders", "chaos", "report", "compare");
    }

    @ParameterizedTest
    @CsvSource({
        "chaos,FAULTS RATE",
        "bench-shop,ROWS",
        "bench-orders,DURATION WARMUP REPEATS",
        "report,OUT",
        "compare,BEFORE AFTER THRESHOLD"
    })
    void defaultsArgumentsToReleasedEnvironmentVariables(String commandName, String expectedVariables) {
        CommandSpec command = Lab.createCommandLine()
                .getSubcommands()
                .get(commandName)
                .getCommandSpec()
                .interpolateVariables(false);

        assertThat(command.args().stream()
                        .map(ArgSpec::defaultValue)
                        .filter(expression -> expression != null && expression.startsWith("${")))
                .map(expression -> expression.replaceFirst("\\$\\{env:(\\w+):.*", "$1"))
                .containsExactlyInAnyOrder(expectedVariables.split(" "));
    }
}
