package dev.storefront.lab.bench;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.storefront.lab.environment.DockerClient;
import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The machine, versions, flags and commit, stored with every run. Comparisons match the keys and values as text. */
final class RunMetadata {
    private RunMetadata() {}

    static Map<String, String> collect(
            TestEnvironmentSettings settings,
            BenchmarkPlan plan,
            TestEnvironment testEnvironment,
            String k6Version,
            Optional<String> serverVersions) {
        var metadata = new LinkedHashMap<String, String>();
        metadata.put("Machine", describeMachine());
        metadata.put(Run.LIMITS_KEY, testEnvironment.describeLimits() + describeSkippedChecks(ProcFiles.SYSTEM));
        metadata.put(
                Run.TARGETS_KEY,
                testEnvironment.getTargets().stream().map(TargetMetadata::name).collect(joining(",")));
        testEnvironment
                .getBuildFailures()
                .forEach((name, error) -> metadata.put("Skipped target " + name, "build failed: " + error));
        // The checkout and the lab's settings say nothing about an external server.
        boolean external = settings.mode() == TestEnvironmentSettings.Mode.URL;
        metadata.put(
                external ? "Lab commit" : "Commit",
                DockerClient.tryReadOutput("git", "describe", "--always", "--dirty", "--abbrev=12")
                        .orElse("unknown"));
        metadata.put("Generators", k6Version + (Wrk.isInstalled() ? "; " + Wrk.readVersion() : ""));
        serverVersions.ifPresent(versions -> metadata.put("Servers", versions));
        metadata.put("Catalog", settings.productCount() + " products, skew " + plan.skew() + ", seed " + plan.seed());
        if (!external) {
            metadata.put("Database pool", settings.poolSize() + " connections");
        }
        metadata.put(
                "Warm-up",
                plan.warmUp().describeDuration() + " with " + BenchmarkRunner.WARMUP_CONNECTIONS + " connections under "
                        + (Wrk.isInstalled() ? "wrk" : "k6") + ", once for each process");
        metadata.put(
                "Parity",
                plan.checksParity() ? "passed by every target measured, on the measured routes" : "not checked");
        if (!external) {
            readJvmOptions().ifPresent(options -> metadata.put("bin/jvm.options", options));
            metadata.putAll(settings.getForwardedVariables());
        }
        return metadata;
    }

    /** Without /proc these utilizations read as zero, so a run without a bottleneck would appear to have passed. */
    static String describeSkippedChecks(ProcFiles proc) {
        return proc.readMachineTicks().total() > 0
                ? ""
                : " This host has no /proc, so the lab did not check whether the machine, or a generator outside a"
                        + " container, was the limit.";
    }

    private static String describeMachine() {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return String.format(
                Locale.ROOT,
                "%d CPUs (%s), %.0f GiB, %s %s",
                system.getAvailableProcessors(),
                ProcFiles.SYSTEM.readFields("cpuinfo").getOrDefault("model name", system.getArch()),
                system.getTotalMemorySize() / Math.pow(2, 30),
                system.getName(),
                system.getVersion());
    }

    private static Optional<String> readJvmOptions() {
        try (var lines = Files.lines(Project.getRoot().resolve("bin/jvm.options"))) {
            return Optional.of(lines.map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(line -> !line.isEmpty())
                    .collect(joining(" ")));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
