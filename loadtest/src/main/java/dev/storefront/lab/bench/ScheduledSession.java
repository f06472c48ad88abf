package dev.storefront.lab.bench;

import dev.storefront.lab.result.PlannedRun;
import dev.storefront.launcher.ShutdownHooks;
import java.util.List;

/** One process of one target. {@code task} starts it, measures {@code plannedRuns} and stores the results. */
public record ScheduledSession(List<PlannedRun> plannedRuns, Runnable task) {
    /** Runs {@code sessions} in order, until SIGINT or SIGTERM. */
    public static void runAll(List<ScheduledSession> sessions) {
        for (ScheduledSession session : sessions) {
            if (!ShutdownHooks.isShuttingDown()) {
                session.task.run();
            }
        }
    }
}
