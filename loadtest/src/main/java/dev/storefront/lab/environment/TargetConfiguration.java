package dev.storefront.lab.environment;

import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.target.Target;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The variables and sizes that one target is started with: the lab's settings, overridden by its descriptor. */
public record TargetConfiguration(Map<String, String> variables, int cpuCount, RunConfiguration recorded) {
    /** The only tuning variables that reach a target from the shell. They are recorded with each run. */
    static final List<String> FORWARDED_VARIABLES = List.of(
            "JAVA_OPTS",
            "MAX_IN_FLIGHT",
            "CACHE_MIB",
            "EVENT_LOOPS",
            "WARM_UP_SECONDS",
            "DRAIN_SECONDS",
            "MALLOC_ARENA_MAX",
            "GOGC");

    private static final int DEFAULT_MOCK_LATENCY_MILLIS = 30;
    private static final int DEFAULT_MOCK_JITTER_MILLIS = 10;

    static TargetConfiguration of(Target target, TestEnvironmentSettings settings) {
        EnvironmentVariables shell = settings.shell();
        var variables = new TreeMap<>(shell.selectVariables(FORWARDED_VARIABLES));
        variables.put("SVC_CPUS", Integer.toString(settings.cpuCount()));
        variables.put("SVC_MEM", settings.memory());
        variables.put("DB_POOL_SIZE", Integer.toString(settings.poolSize()));
        variables.putAll(target.environment());
        variables.values().removeIf(String::isEmpty);
        String source = "the descriptor of " + target.name() + ": env.";
        int cpuCount = EnvironmentVariables.parseCount(source + "SVC_CPUS", variables.getOrDefault("SVC_CPUS", ""));
        long memoryMib = EnvironmentVariables.parseMib(source + "SVC_MEM", variables.getOrDefault("SVC_MEM", ""));
        int latencyMillis = shell.getMillis("LATENCY_MS", DEFAULT_MOCK_LATENCY_MILLIS);
        int jitterMillis = Math.min(latencyMillis, shell.getMillis("JITTER_MS", DEFAULT_MOCK_JITTER_MILLIS));
        return new TargetConfiguration(
                variables,
                cpuCount,
                new RunConfiguration(Redaction.redactVariables(variables), memoryMib, latencyMillis, jitterMillis));
    }

    String describeSize() {
        return cpuCount + (cpuCount == 1 ? " CPU and " : " CPUs and ") + variables.get("SVC_MEM");
    }
}
