package dev.storefront.lab.shop;

import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.lab.workload.Request;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Times every command and route on one shop. The catalog is inserted once, and every later step reuses it. */
final class ShopBenchmark {
    static final String IMPORT_ROUTE = "POST /admin/catalog/import";
    static final String EXPORT_ROUTE = "GET /admin/catalog/export";

    private static final String FIRST_PRODUCT =
            "{\"sku\":\"FIRST\",\"name\":\"Gift card\",\"price_cents\":1,\"stock\":1}";
    private static final int PROBE_INTERVAL_MILLIS = 20;

    private final TemporaryShop shop;
    private final ShopClient client;
    private final GeneratedCatalog catalog;
    private final List<Timing> timings = new ArrayList<>();

    private ShopBenchmark(TemporaryShop shop, GeneratedCatalog catalog) {
        this.shop = shop;
        this.catalog = catalog;
        client = shop.getClient();
    }

    static ShopResult measureShop(int rowCount, int reportTargetCount) throws IOException, InterruptedException {
        try (var shop = new TemporaryShop()) {
            return new ShopBenchmark(shop, new GeneratedCatalog(rowCount)).runAllSteps(reportTargetCount);
        }
    }

    /** Ordered: later cases read the products and orders that earlier ones create. */
    static List<RequestCase> createRequestCases(ShopClient client, GeneratedCatalog catalog) {
        return Stream.of(
                        Stream.of("/health", "/ready", "/shop", "/home", "/docs", "/openapi.yaml", "/admin/metrics")
                                .map(RequestCase::forPath),
                        new CatalogRequests(client, catalog).createCases().stream(),
                        new OrderRequests(client, catalog).createCases().stream())
                .flatMap(cases -> cases)
                .toList();
    }

    private ShopResult runAllSteps(int reportTargetCount) throws IOException, InterruptedException {
        timeCommand("make run", "new data directory", shop::startServers);
        timeTransfers();
        double peakMib = shop.readPeakMib();
        printProgress("requests");
        createRequestCases(client, catalog).forEach(this::timeRequests);
        timeCommand("make backup", "running shop", shop::writeBackup);
        shop.stopServers();
        timeCommand("make run", "existing data directory", shop::startServers);
        shop.stopServers();
        timeCommand("make restore", "", shop::restoreBackup);

        Path resultDirectory = shop.resolveFile("results");
        int runCount = GeneratedResults.writeRuns(resultDirectory, reportTargetCount);
        timeCommand(
                "bin/lab report",
                "",
                Project.createScriptSpec("lab", "report", resultDirectory.toString())::readOutput);
        return new ShopResult(catalog.rowCount(), runCount, peakMib, timings);
    }

    private void timeTransfers() throws IOException, InterruptedException {
        Path file = shop.resolveFile("catalog.csv");
        catalog.writeTo(file);
        client.send(Request.post("shop", "/admin/products", FIRST_PRODUCT));
        timeTransfer(
                IMPORT_ROUTE,
                "all products, new",
                () -> requireRowCount(
                        "created", client.importFile(file).path("created").asLong()));
        timeTransfer("bin/storefront import", "the same file again", () -> {
            String output = shop.importFile(file);
            if (!output.contains("0 created, 0 updated, " + catalog.rowCount() + " unchanged")) {
                throw new LauncherException("expected " + catalog.rowCount() + " unchanged rows, but got:\n" + output);
            }
        });
        Path exportFile = shop.resolveFile("export.csv");
        timeTransfer(EXPORT_ROUTE, "all products", () -> client.exportTo(exportFile));
        try (var lines = Files.lines(exportFile)) {
            requireRowCount("exported", lines.count() - 2); // Without the header and FIRST_PRODUCT.
        }
    }

    private void requireRowCount(String counterName, long rowCount) {
        if (rowCount != catalog.rowCount()) {
            throw new LauncherException(rowCount + " rows were " + counterName + "; expected " + catalog.rowCount());
        }
    }

    /** Also times a customer's requests for as long as {@code transfer} runs. */
    private void timeTransfer(String operation, String label, Runnable transfer) throws InterruptedException {
        var task = new FutureTask<>(() -> timeCommand(operation, label, transfer), true);
        Thread.ofVirtual().name("transfer").start(task);
        var latencies = new LatencyRecorder();
        for (int i = 0; i == 0 || !task.isDone(); i++) {
            // Stock is never cached, so every other request reaches Postgres.
            Request request = ShopClient.createGetRequest(i % 2 == 0 ? "/products/1" : "/products/1/stock");
            latencies.recordCall(() -> client.send(request));
            Thread.sleep(PROBE_INTERVAL_MILLIS);
        }
        try {
            task.get();
        } catch (ExecutionException e) {
            throw new LauncherException(operation + " failed: " + e.getCause(), e);
        }
        timings.add(latencies.createTiming("", "concurrent product and stock reads", Double.NaN));
    }

    private void timeCommand(String operation, String label, Runnable command) {
        printProgress(operation);
        timeCalls(operation, label, List.of(command));
    }

    /** All requests are generated first, so that the CPU time excludes the requests that a generator sends. */
    private void timeRequests(RequestCase requestCase) {
        int warmUpCount = requestCase.sampleCount() / 10;
        List<Runnable> calls = Stream.generate(requestCase::generateRequest)
                .limit(warmUpCount + (long) requestCase.sampleCount())
                .<Runnable>map(request -> () -> client.send(request))
                .toList();
        calls.subList(0, warmUpCount).forEach(Runnable::run);
        timeCalls(requestCase.route(), requestCase.label(), calls.subList(warmUpCount, calls.size()));
    }

    private void timeCalls(String operation, String label, List<Runnable> calls) {
        var latencies = new LatencyRecorder();
        double startCpuSeconds = readCpuSeconds();
        calls.forEach(latencies::recordCall);
        timings.add(latencies.createTiming(operation, label, readCpuSeconds() - startCpuSeconds));
    }

    private static double readCpuSeconds() {
        return ProcFiles.SYSTEM.readDescendantCpuSeconds(ProcessHandle.current());
    }

    private void printProgress(String step) {
        System.err.println(catalog.rowCount() + " products: " + step);
    }
}
