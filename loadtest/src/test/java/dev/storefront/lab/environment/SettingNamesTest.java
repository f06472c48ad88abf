package dev.storefront.lab.environment;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingNamesTest {
    @ParameterizedTest
    @CsvSource({"DURATON,DURATION", "duration,DURATION", "TARGET,TARGETS", "RAET,RATE", "FLAME_GRAPHS,FLAMEGRAPH"})
    void rejectsUnknownNameOnCommandLine(String name, String expectedName) {
        assertThatThrownBy(() -> validateNames(Map.of("STOREFRONT_EXPLICIT_VARIABLES", " QUICK  " + name)))
                .hasMessageStartingWith(
                        "unknown setting " + name + "; the nearest valid name is " + expectedName + ".");
    }

    @ParameterizedTest
    @CsvSource({"DURATON,DURATION", "WARM_UP,WARMUP", "REPEAT,REPEATS", "SCENAIRO,SCENARIO", "DRYRUN,DRY_RUN"})
    void rejectsNearMissInEnvironment(String name, String expectedName) {
        assertThatThrownBy(() -> validateNames(Map.of(name, "1")))
                .hasMessageContainingAll(name, "valid name is " + expectedName);
        assertThatNoException().isThrownBy(() -> validateNames(Map.of(name, "1", expectedName, "1")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DATE", "NODE", "CODE", "CURL", "TARGET", "PROFILES", "PROFILER", "PROCFILE", "JAVA_OPT", "_"})
    void acceptsOtherProgramsVariables(String name) {
        assertThatNoException().isThrownBy(() -> validateNames(Map.of(name, "1")));
    }

    @Test
    void acceptsSettingsOnCommandLine() {
        assertThatNoException()
                .isThrownBy(() -> validateNames(
                        Map.of("STOREFRONT_EXPLICIT_VARIABLES", "JAVA_HOME JAVA_OPTS GOGC BASE COST_P99_MS")));
    }

    private static void validateNames(Map<String, String> variables) {
        SettingNames.validate(new EnvironmentVariables(variables));
    }
}
