package dev.storefront.store;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.EventLoopGroup;
import io.r2dbc.spi.Connection;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.pool.Pool;
import reactor.pool.PooledRef;

/**
 * One unit of work on a pooled connection, with one timer. {@code CALL_TIMEOUT} fails the subscriber but does not cancel
 * running work, so a healthy connection that was acquired late stays in the pool. Work not started by then never runs.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A timer that fires after completion has no effect.
final class ConnectionLease<T> {
    static final Duration STATEMENT_TIMEOUT = Duration.ofMillis(1250);
    // Greater than STATEMENT_TIMEOUT, so a statement reaches it only if the server is unresponsive.
    private static final Duration UNRESPONSIVE_CONNECTION_TIMEOUT = Duration.ofMillis(1400);
    private static final Duration CALL_TIMEOUT = Duration.ofMillis(1500);

    private final Function<Connection, Mono<T>> work;
    private final MonoSink<T> sink;
    private final Workload workload;
    private final Pool<Connection> pool;
    private final ConnectionPermits permits;
    private final Runnable acquisitionTask = this::acquireConnection;
    private final EventLoopGroup timeoutScheduler;
    private final AtomicBoolean completed = new AtomicBoolean();
    private final AtomicReference<@Nullable PooledRef<Connection>> acquiredConnection = new AtomicReference<>();
    private long acquiredAtNanos;
    private @Nullable Future<?> timeoutTask;

    /** {@code work} must emit a value or an error. */
    ConnectionLease(
            Function<Connection, Mono<T>> work,
            MonoSink<T> sink,
            Pool<Connection> pool,
            ConnectionPermits permits,
            EventLoopGroup timeoutScheduler) {
        this.work = work;
        this.sink = sink;
        this.workload = Workload.readFrom(sink.contextView());
        this.pool = pool;
        this.permits = permits;
        this.timeoutScheduler = timeoutScheduler;
    }

    void start() {
        timeoutTask = timeoutScheduler.schedule(this::onTimeout, CALL_TIMEOUT.toNanos(), NANOSECONDS);
        if (!permits.submit(workload, acquisitionTask)) {
            emitError(new DatabaseUnavailableException(new RejectedExecutionException(
                    workload.maxQueueLength + " " + workload + " calls are already waiting for a connection")));
        }
    }

    private void acquireConnection() {
        pool.acquire().subscribe(this::executeWork, error -> {
            permits.release(workload);
            emitError(new DatabaseUnavailableException(error));
        });
    }

    private void executeWork(PooledRef<Connection> pooledConnection) {
        acquiredAtNanos = System.nanoTime();
        acquiredConnection.set(pooledConnection);
        if (completed.get()) {
            releaseConnection(true);
            return;
        }
        Mono.defer(() -> work.apply(pooledConnection.poolable()))
                .subscribe(
                        value -> {
                            releaseConnection(true);
                            if (tryComplete()) {
                                sink.success(value);
                            }
                        },
                        error -> {
                            releaseConnection(SqlErrors.isConnectionReusableAfter(error));
                            emitError(SqlErrors.translateError(error));
                        });
    }

    private void onTimeout() {
        permits.cancel(workload, acquisitionTask);
        emitError(new DatabaseUnavailableException(new TimeoutException()));
        if (acquiredConnection.get() != null) {
            long elapsedNanos = System.nanoTime() - acquiredAtNanos;
            timeoutScheduler.schedule(
                    () -> releaseConnection(false),
                    UNRESPONSIVE_CONNECTION_TIMEOUT.toNanos() - elapsedNanos,
                    NANOSECONDS);
        }
    }

    private void releaseConnection(boolean reusable) {
        PooledRef<Connection> pooledConnection = acquiredConnection.getAndSet(null);
        if (pooledConnection != null) {
            (reusable ? pooledConnection.release() : pooledConnection.invalidate()).subscribe();
            permits.release(workload);
        }
    }

    private void emitError(Throwable error) {
        if (tryComplete()) {
            sink.error(error);
        }
    }

    private boolean tryComplete() {
        if (timeoutTask != null) {
            timeoutTask.cancel(false);
        }
        return !completed.getAndSet(true);
    }
}
