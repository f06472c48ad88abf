package dev.storefront.launcher;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The mock upstream as a child process, on ports that stay the same when it restarts. */
public final class LocalMock implements AutoCloseable {
    private final int port = Ports.allocatePort();
    private final int grpcPort = Ports.allocatePort();
    private final ProcessSpec processSpec;
    private volatile ChildProcess child;

    /** Does not block, so that other processes can start while the mock indexes; see {@link #awaitReady}. */
    public LocalMock(String databaseUrl, Path logFile) {
        processSpec = Project.createScriptSpec("upstream-mock")
                .withEnvironment(Map.of(
                        "HOST",
                        Ports.LOOPBACK,
                        "PORT",
                        Integer.toString(port),
                        "GRPC_PORT",
                        Integer.toString(grpcPort),
                        "DATABASE_URL",
                        databaseUrl))
                .withLogFile(logFile);
        child = processSpec.start();
    }

    public void awaitReady() {
        child.awaitReady(Duration.ofMinutes(3), () -> HttpProbe.getStatus(getUrl() + "/stats") == 200);
    }

    public String getUrl() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    public String getInventoryAddress() {
        return Ports.LOOPBACK + ":" + grpcPort;
    }

    public int getPort() {
        return port;
    }

    public ChildProcess getProcess() {
        return child;
    }

    /** Restarts the mock, which resets its call counts, faults and warehouse stock. */
    public void restart() {
        close();
        child = processSpec.start();
        awaitReady();
    }

    @Override
    public void close() {
        child.close();
    }
}
