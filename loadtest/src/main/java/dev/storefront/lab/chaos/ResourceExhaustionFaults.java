package dev.storefront.lab.chaos;

import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.NO_FAILURE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One anonymous client that stays within the documented limits and tries to exhaust a resource of the shop. */
final class ResourceExhaustionFaults {
    private static final int HOARDED_SKUS_PER_ORDER = 500;

    private ResourceExhaustionFaults() {}

    static List<Fault> listAll() {
        return List.of(
                new Fault("large-carts", NO_FAILURE, experiment -> {
                    String items = IntStream.range(0, 500)
                            .mapToObj(i -> "{\"sku\":\"" + (1000 + i) + "x".repeat(1996) + "\",\"qty\":1}")
                            .collect(Collectors.joining(","));
                    byte[] request = formatPost("/cart/checkout", "{\"items\":[" + items + "]}");
                    repeatRequests(experiment, 400, () -> request);
                }),
                new Fault("many-json-values", NO_FAILURE, experiment -> {
                    String values = "[" + "{},".repeat(340_000) + "{}]";
                    List<byte[]> requests = List.of(
                            formatPost("/orders", "{\"items\":" + values + "}"),
                            formatPost("/orders", "{\"shipping_address\":{\"a\":" + values + "}}"));
                    repeatRequests(
                            experiment,
                            20,
                            () -> requests.get(ThreadLocalRandom.current().nextInt(2)));
                }),
                new Fault(
                        "expensive-searches",
                        NO_FAILURE,
                        experiment -> repeatRequests(experiment, 12, ResourceExhaustionFaults::createExpensiveSearch)),
                new Fault(
                        "unread-responses",
                        NO_FAILURE,
                        experiment -> stallConnections(
                                experiment,
                                1000,
                                ClientFaults.formatGet("/products?limit=100").repeat(100))),
                new Fault(
                        "unfinished-headers",
                        NO_FAILURE,
                        experiment -> stallConnections(
                                experiment, 6000, "GET /health HTTP/1.1\r\nCookie: " + "a".repeat(16_000))),
                new Fault(
                        "stalled-bodies",
                        NO_FAILURE,
                        experiment -> stallConnections(experiment, 6100, formatPostHead("/orders", 1000) + "{")),
                new Fault("stalled-uploads", NO_FAILURE, ResourceExhaustionFaults::stallRevenueUploads),
                new Fault("stock-hoarding", NO_FAILURE, ResourceExhaustionFaults::hoardStock));
    }

    /** The letters are shuffled so that no cache has the result. */
    private static byte[] createExpensiveSearch() {
        List<String> letters = Arrays.asList("abcdefghijklmnopqrs".split(""));
        Collections.shuffle(letters);
        return ClientFaults.formatGet("/search?q=" + String.join("+", letters)).getBytes(UTF_8);
    }

    /** Each client sends its next request, on a new connection, as soon as it has a status. */
    private static void repeatRequests(FaultExperiment experiment, int clientCount, Supplier<byte[]> requestSupplier) {
        ShopFixture shop = experiment.getShop();
        AtomicBoolean stopped = new AtomicBoolean();
        AtomicInteger responseCount = new AtomicInteger();
        try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < clientCount; i++) {
                clients.execute(() -> {
                    while (!stopped.get() && shop.instance.getProcess().isAlive()) {
                        String status = ClientFaults.readStatusLine(
                                ClientFaults.openSocket(experiment, shop.instance, ""), requestSupplier.get());
                        responseCount.addAndGet(status.startsWith("HTTP/") ? 1 : 0);
                    }
                });
            }
            try {
                shop.expectOrdinaryService(experiment);
            } finally {
                stopped.set(true);
            }
        }
        experiment.expect(responseCount.get() > 0, "the misbehaving clients got no response");
        experiment.addDiagnostic(responseCount + " requests by the misbehaving clients");
    }

    /** Each connection sends {@code text}, and then neither sends nor reads. */
    private static void stallConnections(FaultExperiment experiment, int connectionCount, String text) {
        ShopFixture shop = experiment.getShop();
        List<Socket> sockets = new ArrayList<>();
        try {
            LoadScheduler.runAtRate(
                    experiment.limits.abandonedPerSecond() * 2.0,
                    () -> sockets.size() < connectionCount,
                    _ -> sockets.add(ClientFaults.openSocket(experiment, shop.instance, text)));
            shop.expectOrdinaryService(experiment);
        } finally {
            sockets.forEach(ClientFaults::resetConnection);
        }
    }

    /** On a demo instance, because a shop does not serve the revenue route. */
    private static void stallRevenueUploads(FaultExperiment experiment) {
        ServiceInstance instance = experiment.testEnvironment.instances.getFirst();
        List<Socket> sockets = Stream.generate(() -> ClientFaults.openSocket(
                        experiment, instance, formatPostHead("/reports/revenue", 1 << 20) + "["))
                .limit(64)
                .toList();
        experiment.sustainFault();
        HttpRequest.Builder report = HttpRequest.newBuilder(URI.create(instance.getUrl() + "/reports/revenue"))
                .timeout(experiment.limits.maxLatency())
                .POST(BodyPublishers.ofString("[" + " ".repeat(1 << 20) + "]"));
        int status = experiment.testEnvironment.client.sendForStatus(report).join();
        experiment.expect(status == 200, "a large report got status " + status + "; expected 200");
        sockets.forEach(ClientFaults::resetConnection);
    }

    private static void hoardStock(FaultExperiment experiment) {
        ShopFixture shop = experiment.getShop();
        for (int orderIndex = 0; orderIndex < 13; orderIndex++) {
            int firstId = 1 + orderIndex * HOARDED_SKUS_PER_ORDER;
            String items = IntStream.range(firstId, firstId + HOARDED_SKUS_PER_ORDER)
                    .mapToObj(id -> ShopFixture.formatItem(id, ShopFixture.STOCK_PER_PRODUCT - 10))
                    .collect(Collectors.joining(","));
            int status = experiment
                    .testEnvironment
                    .client
                    .sendForStatus(shop.createOrderRequest("hoarder@example.com", items))
                    .join();
            experiment.expect(status == 429, "an order for nearly all stock got status " + status + "; expected 429");
        }
        shop.expectOrdinaryService(experiment);
    }

    /** Encoded once: a copy for each client would stall the lab's own JVM in garbage collection. */
    private static byte[] formatPost(String path, String body) {
        return (formatPostHead(path, body.length()) + body).getBytes(UTF_8);
    }

    private static String formatPostHead(String path, int contentLength) {
        return "POST " + path + " HTTP/1.1\r\nHost: shop\r\nContent-Length: " + contentLength + "\r\n\r\n";
    }
}
