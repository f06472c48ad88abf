package dev.storefront.jsonbench;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times every parser on every payload, one at a time, and prints a Markdown table. Run from the checkout's root. */
public final class JsonBench {
    private static final int DURATION_SECONDS = 3;
    private static final List<Peer> PEERS = List.of(
            new Peer("rust", List.of("cargo", "run", "--release", "--locked", "-q", "--")),
            new Peer("go", List.of("go", "run", ".")));

    private record Timing(String parser, double p50Micros, double p95Micros, double perSecond, double allocatedBytes) {}

    private record Peer(String language, List<String> command) {
        List<Timing> measure(Path file, long expectedCents) {
            List<String> arguments = new ArrayList<>(command);
            arguments.addAll(
                    List.of(file.toString(), Long.toString(expectedCents), Integer.toString(DURATION_SECONDS)));
            return ProcessSpec.of(language, arguments)
                    .withDirectory(Path.of("loadtest", "json", language))
                    .readOutput()
                    .lines()
                    .filter(line -> line.startsWith("{"))
                    .map(line -> parseTiming(JsonMapper.shared().readTree(line)))
                    .toList();
        }
    }

    private JsonBench() {}

    public static void main(String[] args) throws IOException, RunnerException {
        Path temporaryDirectory = Directories.createTemporaryDirectory("json");
        try {
            printTable(temporaryDirectory.resolve("payload.json"));
        } catch (LauncherException e) {
            System.err.println(e.getMessage());
            Directories.deleteRecursively(temporaryDirectory);
            System.exit(1);
        } finally {
            Directories.deleteRecursively(temporaryDirectory);
        }
    }

    private static void printTable(Path file) throws IOException, RunnerException {
        List<Peer> peers = new ArrayList<>();
        for (Peer peer : PEERS) {
            String tool = peer.command().getFirst();
            if (Platform.findExecutable(tool).isPresent()) {
                peers.add(peer);
            } else {
                System.err.println("Skipping " + peer.language() + ": " + tool + " is not on the PATH");
            }
        }
        System.out.println("| Payload | Parser | p50 us | p95 us | Per second | Bytes allocated |");
        System.out.println("|---|---|--:|--:|--:|--:|");
        for (Payload payload : Payload.createAll()) {
            Files.write(file, payload.json().array());
            printRow(payload, measureJava(file, payload.cents()));
            for (Peer peer : peers) {
                peer.measure(file, payload.cents()).forEach(timing -> printRow(payload, timing));
            }
        }
    }

    private static Timing measureJava(Path file, long expectedCents) throws RunnerException {
        RunResult run = new Runner(new OptionsBuilder()
                        .include(RevenueBenchmark.class.getName())
                        .param("file", file.toString())
                        .param("expectedCents", Long.toString(expectedCents))
                        .mode(Mode.SampleTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .warmupIterations(DURATION_SECONDS)
                        .warmupTime(TimeValue.seconds(1))
                        .measurementIterations(DURATION_SECONDS)
                        .measurementTime(TimeValue.seconds(1))
                        .forks(1)
                        .jvmArgs("@bin/jvm.options")
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
        Statistics micros = run.getPrimaryResult().getStatistics();
        return new Timing(
                "Java " + Runtime.version().feature() + ", Jackson",
                micros.getPercentile(50),
                micros.getPercentile(95),
                1e6 / micros.getMean(),
                Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getScore());
    }

    private static Timing parseTiming(JsonNode line) {
        return new Timing(
                line.required("name").asString(),
                line.required("p50_us").asDouble(),
                line.required("p95_us").asDouble(),
                line.required("per_second").asDouble(),
                line.required("bytes_allocated").asDouble());
    }

    private static void printRow(Payload payload, Timing timing) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,.2f | %,.2f | %,.0f | %,.0f |%n",
                payload.name(),
                timing.parser(),
                timing.p50Micros(),
                timing.p95Micros(),
                timing.perSecond(),
                timing.allocatedBytes());
    }
}
