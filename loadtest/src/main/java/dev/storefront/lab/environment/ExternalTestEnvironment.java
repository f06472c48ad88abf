package dev.storefront.lab.environment;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.workload.Request;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A server that is already running. The lab does not start or monitor it, and sends no request that modifies it. */
final class ExternalTestEnvironment implements TestEnvironment {
    private final String url;
    private final TargetMetadata targetMetadata;

    ExternalTestEnvironment(String url) {
        this.url = url;
        if (!Polling.waitUntil(Duration.ofSeconds(10), () -> HttpProbe.getStatus(url + "/ready") == 200)) {
            throw new LauncherException(
                    url + "/ready did not return 200 within 10 s; check URL and that the server is running");
        }
        var workloads = new ArrayList<>(List.of("core"));
        for (Request emptyRequest : List.of(
                Request.post("revenue", "/reports/revenue", ""),
                Request.post("processorder", "/v1/processorder", ""))) {
            if (LabHttpClient.send(url, emptyRequest).status() != 404) {
                workloads.add(emptyRequest.endpoint());
            }
        }
        targetMetadata = describeServer(url, workloads);
    }

    static TargetMetadata describeServer(String url, List<String> workloads) {
        return new TargetMetadata("url", url, false, true, workloads, "unknown", "");
    }

    @Override
    public List<TargetMetadata> getTargets() {
        return List.of(targetMetadata);
    }

    @Override
    public String getUrl() {
        return url;
    }

    @Override
    public TargetServer launch(TargetMetadata ignored) {
        return new TargetServer(null, Optional::empty, () -> true, () -> {});
    }

    @Override
    public Optional<Backends> getBackends() {
        return Optional.empty();
    }

    @Override
    public Map<String, ResourceMonitor> startBackendMonitors() {
        return Map.of();
    }

    @Override
    public void restartMock() {
        throw new IllegalStateException("the lab does not own the warehouse behind " + url);
    }

    @Override
    public String describeLimits() {
        return "A server that was already running, so its CPU, memory and calls were not measured.";
    }

    @Override
    public void close() {}
}
