package dev.storefront.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.lab.environment.ResourceMonitor;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.result.Latency;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running load generator. Its script prints markers around the load, so that its startup is not measured. */
final class LoadGeneratorProcess implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration LIVENESS_CHECK_INTERVAL = Duration.ofSeconds(5);
    private static final String SUMMARY_PREFIX = "lab:summary ";

    private final Path logFile;
    private final ChildProcess child;
    private final Function<ChildProcess, ResourceMonitor> monitorFactory;
    private final Function<JsonNode, LoadResult> summaryParser;
    private String output = "";
    private long outputBytes;

    LoadGeneratorProcess(
            ProcessSpec processSpec,
            Path logFile,
            Function<ChildProcess, ResourceMonitor> monitorFactory,
            Function<JsonNode, LoadResult> summaryParser) {
        Secrets.writePrivateFile(logFile, "");
        this.logFile = logFile;
        this.child = processSpec.withLogFile(logFile).start();
        this.monitorFactory = monitorFactory;
        this.summaryParser = summaryParser;
    }

    /** Both scripts use k6's names for these statistics. */
    static Latency parseLatency(JsonNode values, long count) {
        return new Latency(
                count,
                values.path("avg").asDouble(0),
                values.path("med").asDouble(0),
                values.path("p(95)").asDouble(0),
                values.path("p(99)").asDouble(0),
                values.path("max").asDouble(0));
    }

    void awaitMarker(String marker) {
        if (!Polling.waitUntil(TIMEOUT, () -> !child.isAlive() || hasPrinted(marker)) || !hasPrinted(marker)) {
            throw child.createFailure("did not start generating load");
        }
    }

    /** k6 would poll an exited server for minutes. Inspecting a container is slow, so liveness is checked rarely. */
    void awaitStart(TargetServer server) {
        for (int attempt = 0; attempt < TIMEOUT.dividedBy(LIVENESS_CHECK_INTERVAL); attempt++) {
            if (Polling.waitUntil(LIVENESS_CHECK_INTERVAL, () -> !child.isAlive() || hasPrinted("start"))) {
                break;
            }
            server.requireAlive("before the load began");
        }
        if (!hasPrinted("start")) {
            throw child.createFailure("did not start generating load");
        }
    }

    boolean hasEnded() {
        return hasPrinted("end") || !child.isAlive();
    }

    ResourceMonitor startMonitor() {
        return monitorFactory.apply(child);
    }

    LoadResult awaitResult() {
        child.waitFor();
        return readOutput()
                .lines()
                .filter(line -> line.startsWith(SUMMARY_PREFIX))
                .findFirst()
                .map(line -> summaryParser.apply(JsonMapper.shared().readTree(line.substring(SUMMARY_PREFIX.length()))))
                .orElseThrow(() -> child.createFailure("printed no summary"));
    }

    /** Returns the first response that failed k6's validation. */
    Optional<String> findFirstFailure() {
        return readOutput().lines().filter(line -> line.startsWith("/")).findFirst();
    }

    private boolean hasPrinted(String marker) {
        return readOutput().contains("lab:" + marker);
    }

    private String readOutput() {
        try {
            if (Files.size(logFile) != outputBytes) {
                byte[] bytes = Files.readAllBytes(logFile);
                outputBytes = bytes.length;
                output = new String(bytes, UTF_8);
            }
            return output;
        } catch (IOException e) {
            throw new LauncherException("cannot read " + logFile, e);
        }
    }

    @Override
    public void close() {
        child.close();
    }
}
