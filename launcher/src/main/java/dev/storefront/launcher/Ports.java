package dev.storefront.launcher;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** TCP ports for local servers. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the ephemeral range, so that no outgoing connection takes a port while its server restarts.
    private static final int MIN_PORT = 15_000;
    private static final int MAX_PORT = 31_999;
    private static final Set<Integer> ALLOCATED_PORTS = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** Returns a free loopback port that this JVM has not allocated before. */
    public static int allocatePort() {
        for (int attempt = 0; attempt < 1000; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(MIN_PORT, MAX_PORT + 1);
            if (canListen(LOOPBACK, port) && ALLOCATED_PORTS.add(port)) {
                return port;
            }
        }
        throw new LauncherException("no free port from " + MIN_PORT + " to " + MAX_PORT + " on " + LOOPBACK);
    }

    public static boolean canListen(String host, int port) {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
