package dev.storefront.launcher;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Closes registered resources at JVM exit in reverse order, so that a service stops before its database. */
public final class ShutdownHooks {
    private static final Deque<AutoCloseable> RESOURCES = new ArrayDeque<>();
    private static volatile boolean shuttingDown;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ShutdownHooks::closeAll, "shutdown-hooks"));
    }

    private ShutdownHooks() {}

    public static synchronized void register(AutoCloseable resource) {
        RESOURCES.push(resource);
    }

    public static synchronized void unregister(AutoCloseable resource) {
        RESOURCES.remove(resource);
    }

    /** True after SIGINT or SIGTERM, when child processes are expected to exit. */
    public static boolean isShuttingDown() {
        return shuttingDown;
    }

    private static synchronized @Nullable AutoCloseable pollNewest() {
        return RESOURCES.poll();
    }

    private static void closeAll() {
        shuttingDown = true;
        for (AutoCloseable resource = pollNewest(); resource != null; resource = pollNewest()) {
            try {
                resource.close();
            } catch (Exception e) {
                System.err.println("error during shutdown: " + e.getMessage());
            }
        }
    }
}
