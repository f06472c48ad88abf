package dev.storefront.api.httpclient;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import io.micrometer.core.instrument.Timer;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.MonoSink;

/** One request and its response, under one timeout that includes connecting. Confined to its pool's event loop. */
final class HttpExchange<T> {
    record Timers(Timer responded, Timer failed) {}

    private static final long TIMEOUT_MILLIS = 1500;

    private final HttpConnectionPool pool;
    private final FullHttpRequest request;
    private final boolean idempotent;
    private final ResponseReader<T> reader;
    private final MonoSink<T> sink;
    private final Timers timers;
    private final long startNanos = System.nanoTime();
    private @Nullable Future<?> timeoutTask;
    HttpConnectionPool.@Nullable PooledConnection connection;

    HttpExchange(
            HttpConnectionPool pool,
            FullHttpRequest request,
            boolean idempotent,
            ResponseReader<T> reader,
            MonoSink<T> sink,
            Timers timers) {
        this.pool = pool;
        this.request = request;
        this.idempotent = idempotent;
        this.reader = reader;
        this.sink = sink;
        this.timers = timers;
    }

    void start() {
        timeoutTask = pool.loop.schedule(this::handleTimeout, TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        pool.send(this);
    }

    boolean isIdempotent() {
        return idempotent;
    }

    /** The request with its body rewound, since a retry writes it again. */
    FullHttpRequest getRequest() {
        request.content().readerIndex(0);
        return request;
    }

    void handleResponse(int status, byte[] body, int length) {
        T value;
        try {
            value = reader.readResponse(status, body, length);
        } catch (DomainException e) {
            recordCompletion(timers.responded());
            sink.error(e);
            return;
        } catch (RuntimeException e) {
            handleFailure(e);
            return;
        }
        recordCompletion(timers.responded());
        sink.success(value);
    }

    void handleFailure(Throwable cause) {
        recordCompletion(timers.failed());
        sink.error(
                cause instanceof DomainException
                        ? cause
                        : new DomainException(
                                ErrorCode.UPSTREAM_FAILED,
                                "The search or tax service returned no valid response",
                                cause));
    }

    private void handleTimeout() {
        if (connection != null) {
            connection.close();
        }
        handleFailure(new DomainException(
                ErrorCode.UPSTREAM_TIMEOUT,
                "The search or tax service did not respond within " + TIMEOUT_MILLIS + " ms"));
    }

    private void recordCompletion(Timer timer) {
        if (timeoutTask != null) {
            timeoutTask.cancel(false);
        }
        timer.record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
    }
}
