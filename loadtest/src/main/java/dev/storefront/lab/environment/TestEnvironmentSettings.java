package dev.storefront.lab.environment;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.target.Target;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Project;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The settings that parity and the benchmark share: the mode, the targets and their resource limits. */
public record TestEnvironmentSettings(
        Mode mode,
        String url,
        List<String> targets,
        int productCount,
        int cpuCount,
        String memory,
        int poolSize,
        boolean quick,
        List<String> scenarios,
        EnvironmentVariables shell) {

    public enum Mode {
        LOCAL,
        COMPOSE,
        URL
    }

    public static TestEnvironmentSettings from(EnvironmentVariables environment) {
        String url = environment.getString("URL").orElse("").replaceAll("/+$", "");
        if (!url.isEmpty() && !url.matches("https?://[\\w.:\\[\\]-]+(/[\\w.~/-]*)?")) {
            throw EnvironmentVariables.createInvalidValueError("URL", url, "an address such as http://127.0.0.1:8080");
        }
        String memory = environment.getString("SVC_MEM").orElse("512m");
        EnvironmentVariables.parseMib("SVC_MEM", memory);
        return new TestEnvironmentSettings(
                url.isEmpty() ? readMode(environment) : Mode.URL,
                url,
                environment.getList("TARGETS", ""),
                environment.getCount("DEMO_PRODUCTS", Project.DEFAULT_DEMO_PRODUCT_COUNT),
                environment.getCount("SVC_CPUS", 2),
                memory,
                environment.getCount("DB_POOL_SIZE", 10),
                environment.getBoolean("QUICK", false),
                List.copyOf(ScenarioMix.DEFAULT.scenarios().keySet()),
                environment);
    }

    /** Restricts the default targets to those that serve one of {@code selectedScenarios}. */
    public TestEnvironmentSettings withScenarios(List<String> selectedScenarios) {
        return new TestEnvironmentSettings(
                mode, url, targets, productCount, cpuCount, memory, poolSize, quick, selectedScenarios, shell);
    }

    private static Mode readMode(EnvironmentVariables environment) {
        String mode = environment.getString("MODE").orElseGet(() -> DockerClient.isAvailable() ? "compose" : "local");
        return switch (mode) {
            case "local" -> Mode.LOCAL;
            case "compose" -> Mode.COMPOSE;
            default -> throw EnvironmentVariables.createInvalidValueError("MODE", mode, "local or compose");
        };
    }

    /** Builds the targets and starts a temporary stack for them. The targets' logs are not kept. */
    public TestEnvironment createEnvironment() {
        return createEnvironment(Optional.empty());
    }

    /** Each target's output is appended to NAME.log in {@code logDirectory}. */
    public TestEnvironment createEnvironment(Optional<Path> logDirectory) {
        return switch (mode) {
            case LOCAL -> new LocalTestEnvironment(this, logDirectory);
            case COMPOSE -> new ComposeTestEnvironment(this, logDirectory);
            case URL -> new ExternalTestEnvironment(url);
        };
    }

    /** Returns the targets that {@link #createEnvironment} would have, without building or starting anything. */
    public List<TargetMetadata> previewTargets() {
        if (mode == Mode.URL) {
            return List.of(ExternalTestEnvironment.describeServer(url, ScenarioMix.WORKLOADS));
        }
        return selectTargets(target -> mode == Mode.LOCAL ? target.findMissingExecutables() : List.of())
                .values()
                .stream()
                .map(target -> describeTarget(target, "unknown"))
                .toList();
    }

    /** Returns the shell's variables that reach the targets or the mock, without secrets. */
    public Map<String, String> getForwardedVariables() {
        var variables = shell.selectVariables(TargetConfiguration.FORWARDED_VARIABLES);
        variables.putAll(shell.selectVariables(List.of("LATENCY_MS", "JITTER_MS", "MOCK_JAVA_OPTS")));
        variables.replaceAll((_, value) -> Redaction.redactText(value));
        return variables;
    }

    /** Returns the targets requested by name or descriptor file; by default, all whose requirements are met. */
    Map<String, Target> selectTargets(Function<Target, List<String>> findMissing) {
        var selected = new LinkedHashMap<String, Target>();
        for (Target target : targets.isEmpty() ? listDefaultTargets() : readRequestedTargets()) {
            TargetConfiguration.of(target, this); // Rejects invalid sizes before anything is built.
            List<String> missing = findMissing.apply(target);
            String message = target.name() + " needs " + String.join(" and ", missing);
            if (!missing.isEmpty() && !targets.isEmpty()) {
                throw new LauncherException("target " + message);
            } else if (!missing.isEmpty()) {
                System.out.println("Skipped: " + message);
            } else if (selected.put(target.name(), target) != null) {
                throw new LauncherException("TARGETS has two targets named " + target.name());
            }
        }
        return selected;
    }

    private List<Target> listDefaultTargets() {
        return Target.listAll().stream()
                .filter(target -> target.quick() || !quick)
                .filter(target ->
                        scenarios.stream().anyMatch(scenario -> ScenarioMix.isSupported(scenario, target.workloads())))
                .toList();
    }

    private List<Target> readRequestedTargets() {
        return targets.stream()
                .map(name -> name.endsWith(".properties") ? Target.read(Path.of(name)) : Target.findByName(name))
                .toList();
    }

    /** Describes the default size, and that of each target whose descriptor overrides it. */
    String describeSizes(Collection<Target> selectedTargets) {
        String overrides = selectedTargets.stream()
                .filter(target -> Stream.of("SVC_CPUS", "SVC_MEM").anyMatch(target.environment()::containsKey))
                .map(target -> target.name() + ": "
                        + TargetConfiguration.of(target, this).describeSize())
                .collect(joining("; "));
        return cpuCount + " CPUs and " + memory + (overrides.isEmpty() ? "" : " (" + overrides + ")");
    }

    static TargetMetadata describeTarget(Target target, String version) {
        String variables = Redaction.redactVariables(target.environment()).entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue() + " ")
                .collect(joining());
        return new TargetMetadata(
                target.name(),
                target.label(),
                target.sameWork(),
                target.peer(),
                target.workloads(),
                version,
                variables + Redaction.redactText(target.runScript()));
    }
}
