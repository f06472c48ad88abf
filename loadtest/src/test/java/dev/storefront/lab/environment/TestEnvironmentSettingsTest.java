package dev.storefront.lab.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.target.Target;
import dev.storefront.lab.workload.ScenarioMix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestEnvironmentSettingsTest {
    @TempDir
    Path directory;

    @Test
    void readsReleasedEnvironmentVariables() {
        List<String> scenarios = List.copyOf(ScenarioMix.DEFAULT.scenarios().keySet());
        var compose = new EnvironmentVariables(Map.of(
                "MODE",
                "compose",
                "TARGETS",
                "go,rust",
                "DEMO_PRODUCTS",
                "50",
                "SVC_CPUS",
                "3",
                "SVC_MEM",
                "1g",
                "DB_POOL_SIZE",
                "4"));
        var external = new EnvironmentVariables(Map.of("URL", "http://127.0.0.1:9000/"));

        assertThat(TestEnvironmentSettings.from(compose))
                .isEqualTo(new TestEnvironmentSettings(
                        TestEnvironmentSettings.Mode.COMPOSE,
                        "",
                        List.of("go", "rust"),
                        50,
                        3,
                        "1g",
                        4,
                        false,
                        scenarios,
                        compose));
        assertThat(TestEnvironmentSettings.from(external))
                .isEqualTo(new TestEnvironmentSettings(
                        TestEnvironmentSettings.Mode.URL,
                        "http://127.0.0.1:9000",
                        List.of(),
                        10_000,
                        2,
                        "512m",
                        10,
                        false,
                        scenarios,
                        external));
    }

    @Test
    void defaultTargetsDependOnQuickAndScenarios() {
        assertThat(selectNames(createSettings(Map.of("MODE", "local", "QUICK", "1"))))
                .containsExactly("java", "java-same-work", "go", "rust");
        assertThat(createSettings(Map.of("MODE", "compose"))
                        .withScenarios(List.of("processorder"))
                        .previewTargets())
                .isNotEmpty()
                .allMatch(target -> target.workloads().contains("processorder"));
    }

    @Test
    void recordsForwardedVariablesAndDescriptorOverrides() throws IOException {
        TestEnvironmentSettings settings =
                createSettings(Map.of("MODE", "local", "GOGC", "10", "GODEBUG", "gctrace=1", "LATENCY_MS", "4"));
        Target target = createTarget("run=true\nenv.SVC_CPUS=1\nenv.SVC_MEM=1g\n");

        TargetConfiguration configuration = TargetConfiguration.of(target, settings);

        assertThat(configuration.cpuCount()).isOne();
        assertThat(configuration.recorded())
                .isEqualTo(new RunConfiguration(
                        Map.of("GOGC", "10", "SVC_CPUS", "1", "SVC_MEM", "1g", "DB_POOL_SIZE", "10"), 1024, 4, 4));
        assertThat(configuration.variables()).isEqualTo(configuration.recorded().environment());
        assertThat(settings.describeSizes(List.of(target))).isEqualTo("2 CPUs and 512m (variant: 1 CPU and 1g)");
    }

    @Test
    void rejectsInvalidSizeInDescriptor() throws IOException {
        Target target = createTarget("run=true\nenv.SVC_CPUS=many\n");

        assertThatThrownBy(() -> TargetConfiguration.of(target, createSettings(Map.of("MODE", "local"))))
                .hasMessageContaining("variant: env.SVC_CPUS has \"many\"");
    }

    @Test
    void recordsNoSecrets() throws IOException {
        TestEnvironmentSettings settings =
                createSettings(Map.of("MODE", "local", "JAVA_OPTS", "-Dssl.keyStorePassword=hunter2 -Xss1m"));
        Target target = createTarget("""
                run=./server --api-key=hunter2
                env.ADMIN_TOKEN=hunter2
                env.LICENSE_KEY=two words hunter2
                env.REDIS_URL=redis://:hunter2@127.0.0.1:1
                env.KEYSPACE=shop
                """);

        TargetConfiguration configuration = TargetConfiguration.of(target, settings);

        assertThat(configuration.variables()).containsEntry("ADMIN_TOKEN", "hunter2");
        assertThat(List.of(
                                configuration.recorded(),
                                settings.getForwardedVariables(),
                                TestEnvironmentSettings.describeTarget(target, ""))
                        .toString())
                .doesNotContain("hunter2")
                .contains("-Xss1m", "KEYSPACE=shop", "redis://<redacted>@127.0.0.1:1");
    }

    @Test
    void findsVariablesThatComposeWouldCopyFromShell() {
        assertThat(ComposeProject.listPassThroughVariables())
                .contains("ADMIN_TOKEN", "CURRENCY", "FAST_PATH", "SAME_WORK", "TAX_RATES")
                .doesNotContain("HOST", "LATENCY_MS");
    }

    private Target createTarget(String descriptor) throws IOException {
        return Target.read(Files.writeString(directory.resolve("variant.properties"), descriptor));
    }

    private static Set<String> selectNames(TestEnvironmentSettings settings) {
        return settings.selectTargets(_ -> List.of()).keySet();
    }

    private static TestEnvironmentSettings createSettings(Map<String, String> variables) {
        return TestEnvironmentSettings.from(new EnvironmentVariables(variables));
    }
}
