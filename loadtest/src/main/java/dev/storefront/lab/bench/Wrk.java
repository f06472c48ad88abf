package dev.storefront.lab.bench;

import dev.storefront.lab.environment.ProcessMonitor;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioRequestGenerator;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Runs wrk, which uses a fraction of k6's CPU, with requests that are generated in advance. */
final class Wrk {
    private static final int MAX_REQUESTS = 300_000;
    private static final int GENERATED_REQUESTS_PER_SECOND = 12_000;

    private Wrk() {}

    static boolean isInstalled() {
        return Platform.findExecutable("wrk").isPresent();
    }

    static String readVersion() {
        return ProcessSpec.ofShellScript("wrk", "wrk --version | head -n 1 | cut -d ' ' -f 1-3")
                .readOutput();
    }

    static LoadGeneratorProcess start(LoadSpec loadSpec, Path temporaryDirectory) {
        BenchmarkCase benchmarkCase = loadSpec.benchmarkCase();
        int threads =
                Math.min(benchmarkCase.level(), Math.max(1, Runtime.getRuntime().availableProcessors() / 4));
        var requestGenerator = new ScenarioRequestGenerator(
                benchmarkCase.scenario(), loadSpec.productCount(), loadSpec.skew(), loadSpec.seed());
        int requestsPerThread =
                (int) Math.min(MAX_REQUESTS, (long) GENERATED_REQUESTS_PER_SECOND * benchmarkCase.seconds()) / threads;
        var endpointsByThread = new ArrayList<List<String>>();
        for (int thread = 0; thread < threads; thread++) {
            List<Request> requests = requestGenerator.generate(requestsPerThread);
            writeRequests(temporaryDirectory.resolve(Integer.toString(thread)), requests);
            endpointsByThread.add(requests.stream().map(Request::endpoint).toList());
        }
        ProcessSpec command = ProcessSpec.of(
                "wrk",
                "wrk",
                "--threads=" + threads,
                "--connections=" + benchmarkCase.level(),
                "--duration=" + benchmarkCase.seconds(),
                "--timeout=10",
                "--script=" + Project.getRoot().resolve("loadtest/wrk/replay.lua"),
                loadSpec.url(),
                "--",
                temporaryDirectory.toString());
        return new LoadGeneratorProcess(
                command,
                temporaryDirectory.resolve("wrk.log"),
                ProcessMonitor::of,
                summary -> parseSummary(summary, endpointsByThread));
    }

    private static void writeRequests(Path file, List<Request> requests) {
        try (var writer = Files.newBufferedWriter(file)) {
            for (Request request : requests) {
                writer.write(request.method() + "\t" + request.path() + "\t" + request.body() + "\n");
            }
        } catch (IOException e) {
            throw new LauncherException("cannot write " + file, e);
        }
    }

    /** wrk reports only totals. Counts by endpoint follow from each thread cycling through its list in order. */
    static LoadResult parseSummary(JsonNode summary, List<List<String>> endpointsByThread) {
        long responseCount = summary.required("responses").asLong();
        long socketErrorCount = summary.required("socket_errors").asLong();
        long responsesPerThread = responseCount / endpointsByThread.size();
        var counts = new TreeMap<String, Long>();
        for (List<String> endpoints : endpointsByThread) {
            for (int index = 0; index < endpoints.size(); index++) {
                long count =
                        responsesPerThread / endpoints.size() + (index < responsesPerThread % endpoints.size() ? 1 : 0);
                counts.merge(endpoints.get(index), count, Long::sum);
            }
        }
        long failedResponseCount = Math.min(
                responseCount,
                summary.required("error_statuses").asLong()
                        + summary.required("timeouts").asLong());
        return new LoadResult(
                LoadResult.WRK,
                endpointsByThread.size(),
                responseCount + socketErrorCount,
                failedResponseCount + socketErrorCount,
                0,
                counts,
                LoadGeneratorProcess.parseLatency(summary, responseCount),
                Map.of(),
                List.of());
    }
}
