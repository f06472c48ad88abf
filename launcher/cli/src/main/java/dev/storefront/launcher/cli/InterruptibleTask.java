package dev.storefront.launcher.cli;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a task clean up on SIGINT or SIGTERM, which would otherwise end the JVM without running its catch blocks. */
final class InterruptibleTask {
    private static final long CLEANUP_TIMEOUT_SECONDS = 60;

    private InterruptibleTask() {}

    static void runTask(Runnable task) {
        Thread thread = Thread.currentThread();
        var completed = new CountDownLatch(1);
        AutoCloseable hook = () -> {
            thread.interrupt();
            var _ = completed.await(CLEANUP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        };
        ShutdownHooks.register(hook);
        try {
            if (ShutdownHooks.isShuttingDown()) {
                throw new LauncherException("cannot start a task during shutdown");
            }
            task.run();
        } finally {
            ShutdownHooks.unregister(hook);
            completed.countDown();
        }
    }
}
