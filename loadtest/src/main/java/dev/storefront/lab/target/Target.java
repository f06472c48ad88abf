package dev.storefront.lab.target;

import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;

/** An implementation of the API, as loadtest/targets/NAME.properties describes it. */
public record Target(
        String name,
        String label,
        Path directory,
        List<String> requiredExecutables,
        String versionScript,
        String buildScript,
        String runScript,
        boolean sameWork,
        boolean peer,
        boolean quick,
        Optional<String> profiler,
        List<String> workloads,
        String composeService,
        Map<String, String> environment) {

    private static final String SUFFIX = ".properties";
    private static final String ENV_PREFIX = "env.";
    private static final List<String> KEYS = List.of(
            "label",
            "dir",
            "needs",
            "version",
            "build",
            "run",
            "same_work",
            "peer",
            "quick",
            "profiler",
            "workloads",
            "compose_service");

    /** Returns every target, the service's first. */
    public static List<Target> listAll() {
        Path directory = Project.getRoot().resolve("loadtest/targets");
        try (var files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(SUFFIX))
                    .map(Target::read)
                    .sorted(Comparator.comparing(Target::peer).thenComparing(Target::name))
                    .toList();
        } catch (IOException e) {
            throw new LauncherException("cannot list " + directory, e);
        }
    }

    public static Target findByName(String name) {
        List<Target> all = listAll();
        return all.stream()
                .filter(target -> target.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException("unknown target \"" + name + "\"; expected one of "
                        + String.join(", ", all.stream().map(Target::name).toList())));
    }

    public static Target read(Path file) {
        var properties = new Properties();
        try (var reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        } catch (IOException e) {
            throw new LauncherException("cannot read " + file, e);
        }
        String fileName = file.getFileName().toString();
        String name = fileName.substring(0, fileName.length() - SUFFIX.length());
        validateKeys(file, properties);
        String run = properties.getProperty("run", "");
        if (run.isBlank()) {
            throw new LauncherException(file + " needs a line run=COMMAND");
        }
        var environment = new TreeMap<String, String>();
        properties.stringPropertyNames().stream()
                .filter(key -> key.startsWith(ENV_PREFIX))
                .forEach(key -> environment.put(key.substring(ENV_PREFIX.length()), properties.getProperty(key)));
        return new Target(
                name,
                properties.getProperty("label", name),
                Project.getRoot().resolve(properties.getProperty("dir", ".")).normalize(),
                splitList(properties.getProperty("needs", "")),
                properties.getProperty("version", ""),
                properties.getProperty("build", ""),
                run,
                readBoolean(file, properties, "same_work", true),
                readBoolean(file, properties, "peer", true),
                readBoolean(file, properties, "quick", false),
                Optional.of(properties.getProperty("profiler", "").strip()).filter(profiler -> !profiler.isEmpty()),
                readWorkloads(file, properties),
                properties.getProperty("compose_service", name),
                environment);
    }

    /** Returns the required executables that are not on the PATH. */
    public List<String> findMissingExecutables() {
        return requiredExecutables.stream()
                .filter(executable -> Platform.findExecutable(executable).isEmpty())
                .toList();
    }

    /** Returns the first line of the toolchain's version output. */
    public String readVersion() {
        return createScriptSpec(List.of(), versionScript)
                .readOutput()
                .lines()
                .findFirst()
                .orElse("unknown");
    }

    /** Builds the target, with the build's output on the terminal. */
    public void build() {
        if (!findMissingExecutables().isEmpty()) {
            throw new LauncherException(
                    "target " + name + " needs " + String.join(" and ", findMissingExecutables()) + " on the PATH");
        }
        createScriptSpec(List.of(), buildScript).run();
    }

    /** Builds the target without output on the terminal. The exception of a failed build has the end of its output. */
    public void buildWithCapturedOutput() {
        createScriptSpec(List.of(), buildScript).readOutput();
    }

    /** Describes the server process without starting it. */
    public ProcessSpec createServerSpec(Map<String, String> settings) {
        return createScriptSpec(List.of(), runScript).withEnvironment(settings);
    }

    /** Starts the target on loopback, on a free port unless {@code settings} has PORT, and waits for /ready. */
    public RunningTarget start(Map<String, String> settings, Path logFile) {
        var all = new HashMap<>(Map.of("DB_POOL_SIZE", "10", "SVC_CPUS", "2", "SVC_MEM", "512m"));
        all.putAll(settings);
        return launch(createScriptSpec(List.of(), runScript), all, logFile);
    }

    /**
     * Starts the target with only {@code variables}, HOST, PORT and JAVA_HOME in its environment, under a {@code
     * wrapper} that execs its arguments, such as {@code taskset -c 0,1}.
     */
    public RunningTarget startIsolated(Map<String, String> variables, Path logFile, List<String> wrapper) {
        ProcessSpec processSpec = createScriptSpec(wrapper, runScript)
                .withEmptyEnvironment()
                .withEnvironment(Project.JAVA_HOME_ENVIRONMENT);
        return launch(processSpec, variables, logFile);
    }

    private static RunningTarget launch(ProcessSpec processSpec, Map<String, String> variables, Path logFile) {
        var all = new HashMap<>(variables);
        all.put("HOST", Ports.LOOPBACK);
        String port = all.computeIfAbsent("PORT", _ -> Integer.toString(Ports.allocatePort()));
        return RunningTarget.start(processSpec.withEnvironment(all).withLogFile(logFile), Integer.parseInt(port));
    }

    private ProcessSpec createScriptSpec(List<String> wrapper, String script) {
        var command = new ArrayList<>(wrapper);
        command.addAll(List.of("sh", "-c", script));
        return ProcessSpec.of("target " + name, command)
                .withDirectory(directory)
                .withEnvironment(Project.JAVA_HOME_ENVIRONMENT)
                .withEnvironment(environment);
    }

    private static void validateKeys(Path file, Properties properties) {
        for (String key : new TreeSet<>(properties.stringPropertyNames())) {
            if (!KEYS.contains(key) && !key.matches("env\\.[^=]+")) {
                String suggestion = key.matches("[A-Z][A-Z0-9_]*") && !KEYS.contains(key.toLowerCase(Locale.ROOT))
                        ? ENV_PREFIX + key
                        : key.contains(".")
                                ? ENV_PREFIX + key.substring(key.indexOf('.') + 1)
                                : Spelling.findNearest(key, KEYS);
                throw new LauncherException(
                        file + " has the unknown key " + key + "; the nearest valid key is " + suggestion);
            }
        }
    }

    private static List<String> readWorkloads(Path file, Properties properties) {
        List<String> workloads = splitList(properties.getProperty("workloads", "core"));
        if (workloads.isEmpty() || !ScenarioMix.WORKLOADS.containsAll(workloads)) {
            throw new LauncherException(file + " has workloads=" + String.join(",", workloads) + "; expected any of "
                    + String.join(", ", ScenarioMix.WORKLOADS));
        }
        return workloads;
    }

    /** A misspelled value must not read as false, which for same_work would disable the check of call counts. */
    private static boolean readBoolean(Path file, Properties properties, String key, boolean defaultValue) {
        String value =
                properties.getProperty(key, Boolean.toString(defaultValue)).strip();
        if (!value.matches("(?i)true|false")) {
            throw new LauncherException(file + " has " + key + "=" + value + "; expected true or false");
        }
        return Boolean.parseBoolean(value);
    }

    private static List<String> splitList(String commaSeparated) {
        return Arrays.stream(commaSeparated.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
