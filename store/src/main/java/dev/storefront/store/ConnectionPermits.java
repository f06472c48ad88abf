package dev.storefront.store;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which call uses the next free connection of a pool. Each {@link Workload} has a bounded FIFO queue, and a
 * released permit goes to the least recently served one, so a backlog in one workload does not delay the others.
 *
 * <p>Permits are reserved for {@link Workload#ORDER} only for {@link #RESERVATION_DURATION} after its latest call, so a
 * read-only load uses the entire pool. The first order after that waits for at most one running call.
 */
final class ConnectionPermits {
    static final Duration RESERVATION_DURATION = Duration.ofMinutes(1);

    private static final class WorkloadQueue {
        final Workload workload;
        final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
        int activeCount;
        long lastGrantNumber;

        WorkloadQueue(Workload workload) {
            this.workload = workload;
        }
    }

    private final List<WorkloadQueue> queues =
            Arrays.stream(Workload.values()).map(WorkloadQueue::new).toList();
    private final int permitCount;
    private final int maxExpensiveCount;
    private final int reservedCount;
    private final LongSupplier nanoClock;
    private int activeCount;
    private int activeExpensiveCount;
    private int queuedCount;
    private long grantCount;
    private long reservedUntilNanos;
    private boolean draining;

    ConnectionPermits(int permitCount, LongSupplier nanoClock) {
        this.permitCount = permitCount;
        this.nanoClock = nanoClock;
        maxExpensiveCount = Math.max(1, permitCount / 2);
        // With fewer than three permits, expensive calls and a reservation would leave none for other reads.
        reservedCount = permitCount < 3 ? 0 : Math.ceilDiv(permitCount, 10);
        reservedUntilNanos = nanoClock.getAsLong();
    }

    /**
     * Runs {@code task} now or when a permit is free. The task must not throw, and must lead to one {@link #release}.
     *
     * @return false if the queue of {@code workload} is full, in which case {@code task} never runs
     */
    boolean submit(Workload workload, Runnable task) {
        WorkloadQueue queue = getQueue(workload);
        synchronized (this) {
            if (workload == Workload.ORDER) {
                reservedUntilNanos = nanoClock.getAsLong() + RESERVATION_DURATION.toNanos();
            }
            if (queue.tasks.size() == workload.maxQueueLength) {
                return false;
            }
            if (!queue.tasks.isEmpty() || !hasFreePermit(workload)) {
                queuedCount++;
                return queue.tasks.add(task);
            }
            grantPermit(queue);
        }
        task.run();
        return true;
    }

    /** Removes {@code task} if it is still queued. */
    synchronized void cancel(Workload workload, Runnable task) {
        if (getQueue(workload).tasks.remove(task)) {
            queuedCount--;
        }
    }

    void release(Workload workload) {
        synchronized (this) {
            addActiveCount(getQueue(workload), -1);
            // A task that fails at once releases from within the loop below, which must not recurse.
            if (draining || queuedCount == 0) {
                return;
            }
            draining = true;
        }
        for (Runnable task = pollNextTask(); task != null; task = pollNextTask()) {
            task.run();
        }
    }

    synchronized int getQueuedCount() {
        return queuedCount;
    }

    private synchronized @Nullable Runnable pollNextTask() {
        WorkloadQueue next = null;
        for (WorkloadQueue queue : queues) {
            if (!queue.tasks.isEmpty()
                    && (next == null || queue.lastGrantNumber < next.lastGrantNumber)
                    && hasFreePermit(queue.workload)) {
                next = queue;
            }
        }
        if (next == null) {
            draining = false;
            return null;
        }
        grantPermit(next);
        queuedCount--;
        return next.tasks.remove();
    }

    private boolean hasFreePermit(Workload workload) {
        if (activeCount == permitCount || (workload.expensive && activeExpensiveCount == maxExpensiveCount)) {
            return false;
        }
        return workload == Workload.ORDER
                || activeCount - getQueue(Workload.ORDER).activeCount < permitCount - reservedCount
                || nanoClock.getAsLong() - reservedUntilNanos >= 0;
    }

    private void grantPermit(WorkloadQueue queue) {
        queue.lastGrantNumber = ++grantCount;
        addActiveCount(queue, 1);
    }

    private void addActiveCount(WorkloadQueue queue, int delta) {
        queue.activeCount += delta;
        activeCount += delta;
        if (queue.workload.expensive) {
            activeExpensiveCount += delta;
        }
    }

    @SuppressWarnings("EnumOrdinal") // queues is in the order of Workload.values().
    private WorkloadQueue getQueue(Workload workload) {
        return queues.get(workload.ordinal());
    }
}
