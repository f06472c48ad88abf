package dev.storefront.testing;

import static org.awaitility.Awaitility.await;

import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.ResourceLeakDetectorFactory;
import java.time.Duration;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Fails the test run if a Netty buffer became unreachable without being released. The root POM adds this class to the
 * tests of every module that uses Netty. A session listener covers jqwik too, which a Jupiter extension would not.
 */
public final class NettyLeakListener implements LauncherSessionListener {
    private static final Queue<String> LEAK_REPORTS = new ConcurrentLinkedQueue<>();

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        ResourceLeakDetectorFactory.setResourceLeakDetectorFactory(new RecordingDetectorFactory());
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        // The references of one collection are enqueued in any order, but before those of the next collection.
        leakAndAwaitReport();
        leakAndAwaitReport();
        if (!LEAK_REPORTS.isEmpty()) {
            throw new AssertionError("Netty resources were not released:\n" + String.join("\n", LEAK_REPORTS));
        }
    }

    /** Flushes pending reports with a deliberate leak, which also verifies that leak detection is active. */
    private static void leakAndAwaitReport() {
        String hint = UUID.randomUUID().toString();
        UnpooledByteBufAllocator.DEFAULT.directBuffer(1).touch(hint);
        await("report of a deliberate Netty leak").atMost(Duration.ofMinutes(1)).until(() -> {
            System.gc();
            // Netty reports collected buffers only during an allocation.
            UnpooledByteBufAllocator.DEFAULT.directBuffer(1).release();
            return LEAK_REPORTS.removeIf(report -> report.contains(hint));
        });
    }

    private static final class RecordingDetectorFactory extends ResourceLeakDetectorFactory {
        @Override
        @SuppressWarnings("deprecation") // The factory's only abstract method is deprecated.
        public <T> ResourceLeakDetector<T> newResourceLeakDetector(
                Class<T> type, int samplingInterval, long maxActive) {
            return new ResourceLeakDetector<>(type, samplingInterval) {
                @Override
                protected boolean needReport() {
                    return true;
                }

                @Override
                protected void reportTracedLeak(String resourceType, String accessRecords) {
                    LEAK_REPORTS.add(resourceType + accessRecords);
                }

                @Override
                protected void reportUntracedLeak(String resourceType) {
                    LEAK_REPORTS.add(resourceType);
                }
            };
        }
    }
}
