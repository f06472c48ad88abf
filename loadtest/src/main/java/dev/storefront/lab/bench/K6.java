package dev.storefront.lab.bench;

import dev.storefront.lab.environment.DockerClient;
import dev.storefront.lab.environment.ProcessMonitor;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Latency;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.Profile;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs loadtest/k6/scenario.js with the installed k6, or else with its image. */
final class K6 {
    private static final String IMAGE = "grafana/k6:2.4.0";
    private static final String ENDPOINT_PREFIX = "endpoint_";

    private final Path scriptDirectory = Project.getRoot().resolve("loadtest/k6");
    private final String container = "storefront-k6-" + ProcessHandle.current().pid();
    private final boolean installed;

    K6(boolean installed) {
        this.installed = installed;
        if (!installed && !DockerClient.isAvailable()) {
            throw new LauncherException("the benchmark needs k6 on the PATH, or Docker for its image. Install it with "
                    + "`brew install k6` or `conda install -c conda-forge k6`, or see "
                    + "https://grafana.com/docs/k6/latest/set-up/install-k6/");
        }
    }

    /** Also pulls the image, before anything is timed. */
    String readVersion() {
        List<String> lines =
                createProcessSpec(List.of("version")).readOutput().lines().toList();
        return lines.getLast();
    }

    LoadGeneratorProcess start(LoadSpec loadSpec, Path temporaryDirectory) {
        BenchmarkCase benchmarkCase = loadSpec.benchmarkCase();
        var arguments = new ArrayList<>(List.of(
                "run",
                "--quiet",
                "--no-usage-report",
                "--log-format=raw",
                "--include-system-env-vars=false",
                "--address="));
        Map.of(
                        "LAB", 1,
                        "BASE_URL", loadSpec.url(),
                        "SCENARIO", benchmarkCase.scenario(),
                        "PROFILE", toK6Profile(benchmarkCase.profile()).getId(),
                        "RATE", benchmarkCase.level(),
                        "VUS", benchmarkCase.level(),
                        "DURATION", benchmarkCase.seconds(),
                        "DEMO_PRODUCTS", loadSpec.productCount(),
                        "SKEW", loadSpec.skew(),
                        "SEED", loadSpec.seed())
                .forEach((name, value) -> arguments.add("--env=" + name + "=" + value));
        arguments.add("lab.js");
        return new LoadGeneratorProcess(
                createProcessSpec(arguments),
                temporaryDirectory.resolve("k6.log"),
                child -> installed ? ProcessMonitor.of(child) : DockerClient.startMonitor(container),
                K6::parseSummary);
    }

    private static Profile toK6Profile(Profile profile) {
        return profile == Profile.COLD || profile == Profile.CAPACITY ? Profile.CONSTANT : profile;
    }

    private ProcessSpec createProcessSpec(List<String> arguments) {
        List<String> program = installed
                ? List.of("k6")
                : List.of(
                        "docker",
                        "run",
                        "--rm",
                        "--name=" + container,
                        "--network=host",
                        "--user=0:0", // The image's user cannot read a checkout created under a strict umask.
                        "--volume=" + scriptDirectory + ":/scripts:ro",
                        "--workdir=/scripts",
                        IMAGE);
        // Less frequent garbage collection leaves more CPU for the target.
        return ProcessSpec.of(
                        "k6",
                        Stream.concat(program.stream(), arguments.stream()).toList())
                .withDirectory(scriptDirectory)
                .withEnvironment(Map.of("GOGC", "300"));
    }

    static LoadResult parseSummary(JsonNode metrics) {
        var endpoints = new TreeMap<String, Latency>();
        var counts = new TreeMap<String, Long>();
        for (String name : metrics.propertyNames()) {
            if (name.startsWith(ENDPOINT_PREFIX)) {
                Latency latency = parseTrend(metrics, name);
                endpoints.put(name.substring(ENDPOINT_PREFIX.length()), latency);
                counts.put(name.substring(ENDPOINT_PREFIX.length()), latency.count());
            }
        }
        return new LoadResult(
                "k6",
                Runtime.getRuntime().availableProcessors(),
                parseCount(metrics, "latency"),
                parseCount(metrics, "failed"),
                parseCount(metrics, "dropped_iterations"),
                counts,
                parseTrend(metrics, "latency"),
                endpoints,
                IntStream.range(0, metrics.path("slices").asInt(0))
                        .mapToObj(slice -> parseTrend(metrics, "slice_" + slice))
                        .toList());
    }

    private static Latency parseTrend(JsonNode metrics, String name) {
        return LoadGeneratorProcess.parseLatency(metrics.path(name).path("values"), parseCount(metrics, name));
    }

    private static long parseCount(JsonNode metrics, String name) {
        return metrics.path(name).path("values").path("count").asLong(0);
    }
}
