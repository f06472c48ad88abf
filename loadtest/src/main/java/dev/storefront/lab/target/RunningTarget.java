package dev.storefront.lab.target;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import java.time.Duration;

/** A target's process tree, once ready. {@code startupTime} is from launch to the first 200 from /ready. */
public record RunningTarget(ChildProcess process, int port, Duration startupTime) implements AutoCloseable {
    static RunningTarget start(ProcessSpec processSpec, int port) {
        long launchNanos = System.nanoTime();
        ChildProcess child = processSpec.start();
        try {
            child.awaitReady(Duration.ofMinutes(3), () -> HttpProbe.getStatus(getUrl(port) + "/ready") == 200);
        } catch (RuntimeException e) {
            child.close();
            throw e;
        }
        return new RunningTarget(child, port, Duration.ofNanos(System.nanoTime() - launchNanos));
    }

    public String getUrl() {
        return getUrl(port);
    }

    private static String getUrl(int port) {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public void close() {
        process.close();
    }
}
