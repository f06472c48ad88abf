package dev.storefront.launcher.cli;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Restarts the API's servers on their ports when they exit. The API reconnects by itself. */
final class ServerSupervisor {
    private static final int MAX_RESTART_COUNT = 5;
    private static final Duration RESTART_WINDOW = Duration.ofMinutes(5);
    // Postgres cannot start until the sessions of its previous instance have exited.
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

    private record Server(Supplier<ChildProcess> process, Runnable restart, ArrayDeque<Long> restartNanos) {}

    private final List<Server> servers = new ArrayList<>();

    void addServer(Supplier<ChildProcess> process, Runnable restart) {
        servers.add(new Server(process, restart, new ArrayDeque<>()));
    }

    /** Throws with the cause if a server needs more than {@link #MAX_RESTART_COUNT} restarts in {@link #RESTART_WINDOW}. */
    void restartExitedServers(ChildProcess api) {
        for (Server server : servers) {
            ChildProcess process = server.process().get();
            if (process.isAlive() || ShutdownHooks.isShuttingDown()) {
                continue;
            }
            long nowNanos = System.nanoTime();
            server.restartNanos().removeIf(nanos -> nowNanos - nanos > RESTART_WINDOW.toNanos());
            if (server.restartNanos().size() == MAX_RESTART_COUNT) {
                throw process.createFailure("exited again after " + MAX_RESTART_COUNT + " restarts in "
                        + RESTART_WINDOW.toMinutes() + " minutes");
            }
            server.restartNanos().add(nowNanos);
            System.err.println(
                    process.createFailure("exited and is being restarted").getMessage());
            try {
                server.restart().run();
            } catch (LauncherException _) {
                server.process().get().close(); // The next call reports the cause and retries.
                LockSupport.parkNanos(RETRY_DELAY.toNanos());
            }
            // Resources close in reverse order of registration, and the API must stop before its servers.
            ShutdownHooks.unregister(api);
            ShutdownHooks.register(api);
        }
    }
}
