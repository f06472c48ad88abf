package dev.storefront.lab.chaos;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Ports;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ServerSocketFactory;

/** A TCP proxy between loopback clients and one loopback server, which injects faults according to its mode. */
final class FaultInjectingProxy implements AutoCloseable {
    enum Mode {
        FORWARD,
        SEND_MALFORMED_RESPONSES,
        CLOSE_IDLE_CONNECTIONS
    }

    // Simulates network delay: the client sees a close shortly after the server's idle timeout.
    private static final long IDLE_TIMEOUT_MS = 40;
    private static final long CLOSE_DELAY_MS = 40;
    private static final List<String> MALFORMED_RESPONSES = List.of(
            "\0\1\2 this is not HTTP\r\n\r\n",
            formatOkResponse("<html>Back soon</html>", 0),
            formatOkResponse("{}", 0),
            formatOkResponse("null", 0),
            formatOkResponse("", 0),
            formatOkResponse("{\"hits\":[{\"id\":1}],\"tax_cents\":\"lots\"}", 0),
            formatOkResponse("{\"hits\":[null],\"tax_cents\":-1}", 0),
            formatOkResponse("{\"hits\":[", 500),
            "HTTP/1.1 500 Oops\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");

    private final int port = Ports.allocatePort();
    private final int serverPort;
    private final Set<Closeable> openSockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger injectedFaultCount = new AtomicInteger();
    private volatile Mode mode = Mode.FORWARD;
    private CompletableFuture<Void> listenerClosed = CompletableFuture.completedFuture(null);

    FaultInjectingProxy(int serverPort) {
        this.serverPort = serverPort;
    }

    int getPort() {
        return port;
    }

    /** Sets the mode, and returns the number of faults injected in the previous mode. */
    int switchMode(Mode newMode) {
        mode = newMode;
        return injectedFaultCount.getAndSet(0);
    }

    void listen() {
        listen(ServerSocketFactory.getDefault());
    }

    /** Accepts connections until {@link #close}. With a TLS factory, it terminates TLS. */
    void listen(ServerSocketFactory socketFactory) {
        try {
            ServerSocket listener = socketFactory.createServerSocket(port, 1024, InetAddress.getLoopbackAddress());
            openSockets.add(listener);
            listenerClosed = CompletableFuture.runAsync(
                    () -> acceptConnections(listener), task -> LoadScheduler.startThread("proxy listener", task));
        } catch (IOException e) {
            throw new LauncherException("the proxy cannot listen on port " + port, e);
        }
    }

    /** Closes the listener and every connection. The port is free when this returns. */
    @Override
    public void close() {
        openSockets.forEach(this::closeSocket);
        // The port stays bound until accept() returns, and that call may have accepted one more connection.
        listenerClosed.join();
        openSockets.forEach(this::closeSocket);
    }

    private void acceptConnections(ServerSocket listener) {
        try {
            while (true) {
                Socket client = listener.accept();
                openSockets.add(client);
                LoadScheduler.startThread("proxy requests", new ProxyConnection(client)::forwardRequests);
            }
        } catch (IOException _) {
            closeSocket(listener);
        }
    }

    private void closeSocket(Closeable socket) {
        try {
            socket.close();
        } catch (IOException _) {
            // The socket is closed regardless.
        }
        openSockets.remove(socket);
    }

    private static String formatOkResponse(String body, int missingBytes) {
        return "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: " + (body.length() + missingBytes) + "\r\n\r\n"
                + body;
    }

    private final class ProxyConnection {
        private static final long NOT_IDLE = Long.MAX_VALUE;

        private final Socket client;
        private volatile long idleSince = NOT_IDLE;

        ProxyConnection(Socket client) {
            this.client = client;
        }

        void forwardRequests() {
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
                server.setTcpNoDelay(true);
                client.setTcpNoDelay(true);
                LoadScheduler.startThread("proxy responses", () -> forwardResponses(server));
                byte[] bytes = new byte[8192];
                for (int count = readFromClient(bytes); count > 0; count = readFromClient(bytes)) {
                    if (mode == Mode.SEND_MALFORMED_RESPONSES) {
                        String response = MALFORMED_RESPONSES.get(
                                injectedFaultCount.getAndIncrement() % MALFORMED_RESPONSES.size());
                        client.getOutputStream().write(response.getBytes(US_ASCII));
                        return;
                    }
                    idleSince = NOT_IDLE;
                    server.getOutputStream().write(bytes, 0, count);
                }
            } catch (IOException _) {
                // One side disconnected, so the other is closed too.
            } finally {
                closeSocket(client);
            }
        }

        /** Returns the number of bytes read, or -1 if the connection must close. */
        private int readFromClient(byte[] bytes) throws IOException {
            while (true) {
                client.setSoTimeout(mode == Mode.CLOSE_IDLE_CONNECTIONS ? 10 : 0);
                try {
                    int count = client.getInputStream().read(bytes);
                    return shouldCloseAfter(IDLE_TIMEOUT_MS) ? -1 : count;
                } catch (SocketTimeoutException _) {
                    if (shouldCloseAfter(IDLE_TIMEOUT_MS + CLOSE_DELAY_MS)) {
                        return -1;
                    }
                }
            }
        }

        private boolean shouldCloseAfter(long idleMillis) {
            long since = idleSince;
            boolean closes = mode == Mode.CLOSE_IDLE_CONNECTIONS
                    && since != NOT_IDLE
                    && LoadScheduler.getElapsedSince(since).toMillis() >= idleMillis;
            if (closes) {
                injectedFaultCount.incrementAndGet();
            }
            return closes;
        }

        private void forwardResponses(Socket server) {
            byte[] bytes = new byte[8192];
            try {
                var responses = server.getInputStream();
                for (int count = responses.read(bytes); count > 0; count = responses.read(bytes)) {
                    idleSince = System.nanoTime();
                    client.getOutputStream().write(bytes, 0, count);
                }
            } catch (IOException _) {
                // One side disconnected, so the other is closed too.
            } finally {
                closeSocket(client);
            }
        }
    }
}
