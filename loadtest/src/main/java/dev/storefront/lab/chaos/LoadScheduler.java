package dev.storefront.lab.chaos;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** Open-loop scheduling: actions run on schedule regardless of the server's latency. */
final class LoadScheduler {
    private LoadScheduler() {}

    /** Calls {@code action} with 0, 1, 2 and so on, at {@code perSecond}, while {@code shouldContinue} is true. */
    static void runAtRate(double perSecond, BooleanSupplier shouldContinue, IntConsumer action) {
        long start = System.nanoTime();
        for (int iteration = 0; shouldContinue.getAsBoolean(); iteration++) {
            action.accept(iteration);
            sleepUntil(start + (long) ((iteration + 1) * 1e9 / perSecond));
        }
    }

    static void runAtRate(double perSecond, Duration duration, IntConsumer action) {
        long end = System.nanoTime() + duration.toNanos();
        runAtRate(perSecond, () -> System.nanoTime() - end < 0, action);
    }

    static void sleepFor(Duration duration) {
        sleepUntil(System.nanoTime() + duration.toNanos());
    }

    static Duration getElapsedSince(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    static Thread startThread(String name, Runnable task) {
        return Thread.ofVirtual().name(name).start(task);
    }

    private static void sleepUntil(long nanoTime) {
        for (long remainingNanos = nanoTime - System.nanoTime();
                remainingNanos > 0;
                remainingNanos = nanoTime - System.nanoTime()) {
            LockSupport.parkNanos(remainingNanos);
        }
    }
}
