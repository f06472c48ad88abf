package dev.storefront.lab.chaos;

import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.NO_FAILURE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.storefront.launcher.Polling;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;

/** Misbehaving clients of the first instance. They use raw sockets, because HTTP clients prevent this behavior. */
final class ClientFaults {
    private static final int SLOW_CONNECTION_COUNT = 2000;
    private static final int OPEN_FILE_TOLERANCE = 100; // Connection pools may have grown.

    private static final String CART = "{\"items\":[{\"sku\":\"SKU-000001\",\"qty\":1}]}";
    private static final String CHECKOUT = "POST /cart/checkout HTTP/1.1\r\nHost: shop\r\n";
    private static final List<String> INCOMPLETE_REQUESTS = List.of(
            "GET /home HTTP/1.1\r\nHost: shop\r\nX-Slow: ",
            CHECKOUT + "Content-Length: 9000\r\n\r\n{\"items\":",
            CHECKOUT + "Transfer-Encoding: chunked\r\n\r\n2000\r\n{\"items\":");

    private ClientFaults() {}

    static List<Fault> listAll() {
        return List.of(
                new Fault("requests-abandoned", NO_FAILURE, ClientFaults::abandonRequests),
                new Fault("slow-connections", NO_FAILURE, ClientFaults::openSlowConnections),
                new Fault("oversized-requests", NO_FAILURE, ClientFaults::sendOversizedRequests));
    }

    /** The first fifth of the requests grows the heap and pools to their working size; memory is measured after it. */
    private static void abandonRequests(FaultExperiment experiment) {
        ServiceInstance instance = experiment.testEnvironment.instances.getFirst();
        long initialFileCount = instance.countOpenFiles();
        int warmUpCount = experiment.limits.abandonedRequestCount() / 5;
        abandonRequests(experiment, instance, warmUpCount);
        long initialMib = instance.readResidentMib();
        abandonRequests(experiment, instance, experiment.limits.abandonedRequestCount() - warmUpCount);
        expectNoLeak(experiment, instance, initialFileCount, initialMib);
    }

    private static void abandonRequests(FaultExperiment experiment, ServiceInstance instance, int count) {
        Queue<Socket> openSockets = new ArrayDeque<>();
        var remainingCount = new AtomicInteger(count);
        int rate = experiment.limits.abandonedPerSecond();
        LoadScheduler.runAtRate(rate, () -> remainingCount.getAndDecrement() > 0, iteration -> {
            String request = switch (iteration % 10) {
                case 0, 1, 2 -> INCOMPLETE_REQUESTS.get(iteration % 10);
                case 3 -> CHECKOUT + "Content-Length: " + CART.length() + "\r\n\r\n" + CART;
                case 4, 5 -> formatGet("/home");
                case 6 -> formatGet("/search?q=oak");
                case 7 ->
                    formatGet("/products?limit=100&cursor=" + iteration % RequestGenerator.MAX_REQUESTED_PRODUCT_ID);
                default -> formatGet("/products/" + (1 + iteration % RequestGenerator.MAX_REQUESTED_PRODUCT_ID));
            };
            openSockets.add(openSocket(experiment, instance, request));
            if (openSockets.size()
                    > rate / 100) { // After about 10 ms, the instance is processing the request and waiting for the
                // upstream.
                resetConnection(openSockets.remove());
            }
        });
        openSockets.forEach(ClientFaults::resetConnection);
    }

    private static void openSlowConnections(FaultExperiment experiment) {
        ServiceInstance instance = experiment.testEnvironment.instances.getFirst();
        long initialFileCount = instance.countOpenFiles();
        long initialMib = instance.readResidentMib();
        List<Socket> idleSockets = new ArrayList<>();
        List<Socket> slowSockets = new ArrayList<>();
        LoadScheduler.runAtRate(
                SLOW_CONNECTION_COUNT,
                () -> idleSockets.size() + slowSockets.size() < SLOW_CONNECTION_COUNT,
                iteration -> {
                    if (iteration % 4 == INCOMPLETE_REQUESTS.size()) {
                        idleSockets.add(openSocket(experiment, instance, ""));
                    } else {
                        slowSockets.add(openSocket(experiment, instance, INCOMPLETE_REQUESTS.get(iteration % 4)));
                    }
                });
        LoadScheduler.runAtRate(
                slowSockets.size(),
                experiment.limits.faultDuration(),
                iteration -> writeText(slowSockets.get(iteration % slowSockets.size()), " "));
        idleSockets.forEach(ClientFaults::resetConnection);
        slowSockets.forEach(ClientFaults::resetConnection);
        expectNoLeak(experiment, instance, initialFileCount, initialMib);
    }

    private static void sendOversizedRequests(FaultExperiment experiment) {
        ServiceInstance instance = experiment.testEnvironment.instances.getFirst();
        long initialFileCount = instance.countOpenFiles();
        long initialMib = instance.readResidentMib();
        String nested = "{\"note\":" + "[".repeat(500_000);
        String chunk = "10000\r\n" + " ".repeat(0x10000) + "\r\n";
        Map<String, String> requests = Map.of(
                "a body of 1 GiB", CHECKOUT + "Content-Length: " + (1 << 30) + "\r\n\r\n" + CART,
                "an unterminated chunked body", CHECKOUT + "Transfer-Encoding: chunked\r\n\r\n" + chunk.repeat(32),
                "a deeply nested body", CHECKOUT + "Content-Length: " + nested.length() + "\r\n\r\n" + nested,
                "a URL of 100 KB", formatGet("/search?q=" + "a".repeat(100_000)));
        LoadScheduler.runAtRate(
                5,
                experiment.limits.faultDuration(),
                iteration -> requests.forEach((description, request) -> {
                    long start = System.nanoTime();
                    String status = readStatusLine(openSocket(experiment, instance, ""), request.getBytes(US_ASCII));
                    Duration latency = LoadScheduler.getElapsedSince(start);
                    experiment.expect(
                            status.matches("HTTP/1\\.[01] 4.."),
                            description + " got \"" + status + "\"; expected a 4xx status");
                    experiment.expectWithin(
                            latency, experiment.limits.maxRejectionLatency(), "rejecting " + description);
                }));
        expectNoLeak(experiment, instance, initialFileCount, initialMib);
    }

    private static void expectNoLeak(
            FaultExperiment experiment, ServiceInstance instance, long filesBefore, long mibBefore) {
        experiment.expect(
                Polling.waitUntil(
                        experiment.limits.maxRecoveryTime(),
                        () -> instance.countOpenFiles() <= filesBefore + OPEN_FILE_TOLERANCE),
                "open files rose from " + filesBefore + " to " + instance.countOpenFiles());
        long mib = instance.readResidentMib();
        String memory = "memory " + mibBefore + " to " + mib + " MiB";
        experiment.expect(
                mib <= Math.min(mibBefore + experiment.limits.maxMemoryGrowthMib(), ExperimentLimits.MAX_MEMORY_MIB),
                memory + " exceeds the growth or size limit");
        experiment.addDiagnostic(memory);
    }

    static String formatGet(String path) {
        return "GET " + path + " HTTP/1.1\r\nHost: shop\r\n\r\n";
    }

    static Socket openSocket(FaultExperiment experiment, ServiceInstance instance, String firstBytes) {
        var socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.setSoLinger(true, 0); // a reset leaves no port in TIME_WAIT
            socket.setSoTimeout(10_000);
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), instance.getPort()), 10_000);
            writeText(socket, firstBytes);
        } catch (IOException e) {
            experiment.expect(false, "cannot connect: " + e.getMessage());
        }
        return socket;
    }

    /** Reads while writing, because the response may arrive before the request is complete. */
    static String readStatusLine(Socket socket, byte[] request) {
        try (socket) {
            LoadScheduler.startThread("oversized request", () -> writeBytes(socket, request));
            return new String(socket.getInputStream().readNBytes("HTTP/1.1 400".length()), US_ASCII);
        } catch (IOException e) {
            return e.toString();
        }
    }

    private static void writeText(Socket socket, String text) {
        writeBytes(socket, text.getBytes(US_ASCII));
    }

    private static void writeBytes(Socket socket, byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException _) {
            // The instance may close such a connection at any time.
        }
    }

    static void resetConnection(Socket socket) {
        try {
            socket.close();
        } catch (IOException _) {
            // The socket is closed regardless.
        }
    }
}
