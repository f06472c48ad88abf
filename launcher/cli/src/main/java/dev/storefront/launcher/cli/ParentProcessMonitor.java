package dev.storefront.launcher.cli;

import dev.storefront.launcher.ChildProcess;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Monitors the process that the user started and may kill: make, or else this JVM. */
public final class ParentProcessMonitor {
    private static final boolean UNDER_MAKE = ProcessHandle.current()
            .parent()
            .flatMap(parent -> parent.info().command())
            .filter(program -> program.endsWith("make"))
            .isPresent();
    static final long OWNER_PID =
            UNDER_MAKE ? getParentPid() : ProcessHandle.current().pid();

    private ParentProcessMonitor() {}

    /** make forwards SIGTERM, but cannot forward SIGKILL. */
    public static void exitWhenMakeExits() {
        if (UNDER_MAKE) {
            var _ = Executors.newSingleThreadScheduledExecutor()
                    .scheduleWithFixedDelay(ParentProcessMonitor::exitIfOrphaned, 0, 200, TimeUnit.MILLISECONDS);
        }
    }

    static boolean isRunning(long pid) {
        return ProcessHandle.of(pid).filter(ChildProcess::isRunning).isPresent();
    }

    private static void exitIfOrphaned() {
        if (getParentPid() != OWNER_PID) {
            System.exit(1);
        }
    }

    private static long getParentPid() {
        return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
    }
}
