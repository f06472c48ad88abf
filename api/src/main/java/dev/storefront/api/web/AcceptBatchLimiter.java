package dev.storefront.api.web;

import io.netty.channel.Channel;
import io.netty.channel.MaxMessagesRecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Sets how many connections one event loop iteration accepts. Netty's epoll transport accepts one, so on a busy loop a
 * burst of new clients waits for seconds. Accepting a flood of short-lived connections that way, however, starves the
 * established ones. So the batch size is 16, or 4 while more than 100 connections close each second.
 */
final class AcceptBatchLimiter {
    private static final int BATCH_SIZE = 16;
    private static final int CHURN_BATCH_SIZE = 4;
    // A leaky bucket: each close adds to the level, which drains in real time.
    private static final long NANOS_PER_CLOSE = Duration.ofMillis(10).toNanos();
    private static final long THRESHOLD_NANOS = 50 * NANOS_PER_CLOSE;
    private static final long MAX_LEVEL_NANOS = 7 * THRESHOLD_NANOS;

    /** For the listening channel, where one message is one connection. */
    final MaxMessagesRecvByteBufAllocator allocator =
            new ServerChannelRecvByteBufAllocator().respectMaybeMoreData(false).maxMessagesPerRead(BATCH_SIZE);

    private final LongSupplier nanoClock;
    private long emptyAtNanos;

    AcceptBatchLimiter(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        emptyAtNanos = nanoClock.getAsLong();
    }

    void registerConnection(Channel connection) {
        raiseLevel(0);
        connection.closeFuture().addListener(_ -> raiseLevel(NANOS_PER_CLOSE));
    }

    private synchronized void raiseLevel(long nanos) {
        long now = nanoClock.getAsLong();
        long levelNanos = Math.min(Math.max(emptyAtNanos - now, 0) + nanos, MAX_LEVEL_NANOS);
        emptyAtNanos = now + levelNanos;
        allocator.maxMessagesPerRead(levelNanos > THRESHOLD_NANOS ? CHURN_BATCH_SIZE : BATCH_SIZE);
    }
}
