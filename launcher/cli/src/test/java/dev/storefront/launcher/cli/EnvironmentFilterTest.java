package dev.storefront.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code legacy} selects the env file of 0.1.0, which has no markers. */
class EnvironmentFilterTest {
    private static final String PASSWORD = "a".repeat(40);
    private static final String GENERATED_URL =
            "postgres://storefront:" + PASSWORD + "@127.0.0.1:15432/storefront?sslmode=disable";
    private static final Map<String, String> GENERATED_VALUES = Map.of(
            "DATABASE_URL",
            GENERATED_URL,
            "REDIS_URL",
            "redis://:" + "b".repeat(40) + "@127.0.0.1:31999",
            "ADMIN_TOKEN",
            "c".repeat(40),
            "UPSTREAM_URL",
            "http://127.0.0.1:20000",
            "INVENTORY_URL",
            "127.0.0.1:20001");
    private static final Map<String, String> USER_VALUES =
            Map.of("DATABASE_URL", "postgres://shop@db.invalid/shop", "ADMIN_TOKEN", "my-own-token-0123");

    private final Map<String, String> shell = new HashMap<>();
    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path firstDirectory;

    @TempDir
    Path secondDirectory;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ignoresGeneratedValuesInEveryDirectory(boolean legacy) {
        writeAndSourceEnvFile(Map.of(), legacy);

        assertThat(getAcceptedValues(firstDirectory)).isEmpty();
        assertThat(getAcceptedValues(secondDirectory)).isEmpty();
        assertThat(notices).hasSize(2).allMatch(notice -> notice.startsWith("Ignoring DATABASE_URL, REDIS_URL"));

        EnvFile.writeVariables(firstDirectory.resolve("env"), Map.of("DATABASE_URL", "rewritten-by-a-restart"));
        assertThat(getAcceptedValues(firstDirectory)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void acceptsRecordedValuesInTheirOwnDirectory(boolean legacy) {
        writeAndSourceEnvFile(USER_VALUES, legacy);

        assertThat(getAcceptedValues(firstDirectory)).isEqualTo(USER_VALUES);
    }

    @Test
    void ignoresRecordedValuesInAnotherDirectory() {
        writeAndSourceEnvFile(USER_VALUES, false);

        assertThat(getAcceptedValues(secondDirectory)).isEmpty();
    }

    @Test
    void rejectsDatabaseUrlOfUnknownOriginInAnotherDirectory() {
        writeAndSourceEnvFile(USER_VALUES, true);

        assertThatThrownBy(() -> getAcceptedValues(secondDirectory)).hasMessageContaining("unset it");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void acceptsArgumentOfMake(boolean legacy) {
        writeAndSourceEnvFile(USER_VALUES, legacy);
        shell.put(EnvironmentFilter.EXPLICIT_VARIABLES, "  PORT DATABASE_URL ");

        assertThat(getAcceptedValues(secondDirectory)).containsOnlyKeys("DATABASE_URL");
    }

    @Test
    void acceptsValuesSetWithoutOrAfterSourcing() {
        shell.putAll(USER_VALUES);
        assertThat(getAcceptedValues(secondDirectory)).isEqualTo(USER_VALUES);
        assertThat(notices).isEmpty();

        writeAndSourceEnvFile(Map.of(), false);
        shell.putAll(USER_VALUES);
        assertThat(getAcceptedValues(secondDirectory)).isEqualTo(USER_VALUES);
    }

    @Test
    void acceptsSingleGeneratedUrlOnlyInAnotherDirectory() {
        Path postgresDirectory = Directories.createPrivateDirectory(firstDirectory.resolve("postgres"));
        Secrets.writePrivateFile(postgresDirectory.resolve("password"), PASSWORD);
        shell.put("DATABASE_URL", GENERATED_URL);

        assertThat(getAcceptedValues(firstDirectory)).isEmpty();
        assertThat(getAcceptedValues(secondDirectory)).containsOnlyKeys("DATABASE_URL");
    }

    private void writeAndSourceEnvFile(Map<String, String> userValues, boolean legacy) {
        var values = new HashMap<>(GENERATED_VALUES);
        values.putAll(userValues);
        EnvFile.writeVariables(
                firstDirectory.resolve("env"),
                legacy ? values : VariableOrigin.addMarkers(values, userValues::containsKey));
        shell.putAll(DataDirectory.readEnvFile(firstDirectory));
    }

    private Map<String, String> getAcceptedValues(Path dataDirectory) {
        shell.put("DATA_DIR", dataDirectory.toString());
        RunSettings settings = EnvironmentFilter.filterEnvironment(shell, notices::add);
        var values = new HashMap<String, String>();
        VariableOrigin.VARIABLE_NAMES.forEach(name -> settings.get(name).ifPresent(value -> values.put(name, value)));
        return values;
    }
}
