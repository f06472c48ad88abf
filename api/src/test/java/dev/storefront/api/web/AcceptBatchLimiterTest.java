package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.embedded.EmbeddedChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class AcceptBatchLimiterTest {
    private final AtomicLong nanoClock = new AtomicLong();
    private final AcceptBatchLimiter limiter = new AcceptBatchLimiter(nanoClock::get);

    @Test
    void acceptsLongLivedConnectionsInBatches() {
        for (int i = 0; i < 500; i++) {
            limiter.registerConnection(new EmbeddedChannel());
        }
        assertThat(limiter.allocator.maxMessagesPerRead()).isEqualTo(16);
    }

    @Test
    void keepsBatchSizeAtHundredClosesPerSecond() {
        openAndCloseConnections(500, 10);
        assertThat(limiter.allocator.maxMessagesPerRead()).isEqualTo(16);
    }

    @Test
    void reducesBatchSizeUntilThreeSecondsAfterConnectionFlood() {
        openAndCloseConnections(500, 1);
        assertThat(limiter.allocator.maxMessagesPerRead()).isEqualTo(4);

        nanoClock.addAndGet(TimeUnit.SECONDS.toNanos(3));
        limiter.registerConnection(new EmbeddedChannel());
        assertThat(limiter.allocator.maxMessagesPerRead()).isEqualTo(16);
    }

    private void openAndCloseConnections(int connectionCount, int intervalMillis) {
        for (int i = 0; i < connectionCount; i++) {
            nanoClock.addAndGet(TimeUnit.MILLISECONDS.toNanos(intervalMillis));
            EmbeddedChannel connection = new EmbeddedChannel();
            limiter.registerConnection(connection);
            connection.finishAndReleaseAll();
        }
    }
}
