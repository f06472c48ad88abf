package dev.storefront.launcher;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for state that offers no notification. */
public final class Polling {
    private static final Duration INTERVAL = Duration.ofMillis(20);

    private Polling() {}

    /** Returns false if {@code timeout} elapses before {@code condition} is true. */
    public static boolean waitUntil(Duration timeout, BooleanSupplier condition) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new LauncherException("interrupted");
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        return true;
    }
}
