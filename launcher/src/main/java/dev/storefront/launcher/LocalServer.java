package dev.storefront.launcher;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A loopback server that can be stopped, suspended and restarted with the same port and files. */
public abstract sealed class LocalServer implements AutoCloseable permits LocalPostgres, LocalRedis {
    final Path directory;
    private final boolean persistent;
    private final int port = Ports.allocatePort();
    private volatile @Nullable ChildProcess child;

    LocalServer(Path directory, boolean persistent) {
        this.directory = directory;
        this.persistent = persistent;
    }

    /** Returns the URL, with the password, in the format that the service accepts. */
    public abstract String getUrl();

    abstract ProcessSpec createProcessSpec();

    abstract boolean isReady();

    /** Runs {@code initializer} and starts the server. Closes it on failure. */
    final void initializeAndStart(Runnable initializer) {
        ShutdownHooks.register(this);
        try {
            initializer.run();
            restart();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public final int getPort() {
        return port;
    }

    public final long getPid() {
        return getProcess().getPid();
    }

    public final ChildProcess getProcess() {
        ChildProcess current = child;
        if (current == null) {
            throw new IllegalStateException("the server has not been started");
        }
        return current;
    }

    /** Stops the server if it is running, starts it, and waits until it is ready. */
    public final void restart() {
        stop();
        ChildProcess started = createProcessSpec().start();
        child = started;
        started.awaitReady(Duration.ofMinutes(2), this::isReady);
    }

    /** Stops the process without deleting its files. */
    public final void stop() {
        ChildProcess current = child;
        if (current != null) {
            current.close();
        }
    }

    public final void suspend() {
        getProcess().suspend();
    }

    public final void resume() {
        getProcess().resume();
    }

    /** Stops the process, and deletes the files of a temporary server. */
    @Override
    public final synchronized void close() {
        stop();
        if (!persistent) {
            Directories.deleteRecursively(directory);
        }
        ShutdownHooks.unregister(this);
    }
}
