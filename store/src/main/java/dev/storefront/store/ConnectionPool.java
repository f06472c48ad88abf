package dev.storefront.store;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionFactory;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ValidationDepth;
import java.time.Duration;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.pool.InstrumentedPool;
import reactor.pool.PoolBuilder;
import reactor.pool.PooledRef;

/** Opens connections on {@code eventLoops} and leases them, in the order that {@link ConnectionPermits} decides. */
final class ConnectionPool {
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(3);
    private static final double MAX_LIFETIME_VARIANCE_PERCENT = 20;

    private final EventLoopGroup eventLoops;
    private final InstrumentedPool<Connection> pool;
    private final ConnectionPermits permits;
    private final int maxSize;

    ConnectionPool(
            PostgresqlConnectionConfiguration.Builder configuration,
            int maxSize,
            Duration maxLifetime,
            EventLoopGroup eventLoops) {
        this.eventLoops = eventLoops;
        this.maxSize = maxSize;
        permits = new ConnectionPermits(maxSize, System::nanoTime);
        Scheduler timeoutScheduler = Schedulers.fromExecutorService(eventLoops);
        PostgresqlConnectionFactory factory = new PostgresqlConnectionFactory(configuration
                .loopResources(useNative -> eventLoops)
                .connectTimeout(HANDSHAKE_TIMEOUT)
                .autodetectExtensions(false)
                .preparedStatementCacheQueries(256)
                .tcpKeepAlive(true)
                .build());
        pool = PoolBuilder.<Connection>from(factory.create()
                        .flatMap(ConnectionPool::configureSession)
                        .timeout(HANDSHAKE_TIMEOUT, timeoutScheduler))
                .sizeBetween(0, maxSize)
                .maxLifeTime(maxLifetime)
                .maxLifeTimeVariance(MAX_LIFETIME_VARIANCE_PERCENT)
                .idleResourceReuseMruOrder()
                .evictionPredicate((connection, metadata) -> !isOpen(connection))
                .destroyHandler(ConnectionPool::closeInBackground)
                .buildPool();
    }

    /**
     * Uses statements, because connection poolers reject or drop these settings as startup parameters. JIT compilation
     * takes longer than any statement of the service, and stale statistics can trigger it.
     */
    private static Mono<Connection> configureSession(Connection connection) {
        return Statements.executeCommand(
                        connection,
                        "set jit = off; set statement_timeout = " + ConnectionLease.STATEMENT_TIMEOUT.toMillis())
                .doOnError(error -> closeInBackground(connection).subscribe())
                .doOnCancel(() -> closeInBackground(connection).subscribe())
                .then(Mono.just(connection));
    }

    <T> void leaseConnection(Function<Connection, Mono<T>> work, MonoSink<T> sink) {
        new ConnectionLease<>(work, sink, pool, permits, eventLoops).start();
    }

    Mono<Void> openAllConnections() {
        // Sequential: on a cold JVM, concurrent handshakes would all exceed HANDSHAKE_TIMEOUT.
        return Flux.range(0, maxSize)
                .concatMap(i -> pool.acquire())
                .collectList()
                .flatMapIterable(leases -> leases)
                .doOnDiscard(
                        PooledRef.class,
                        lease -> ((PooledRef<?>) lease).release().subscribe())
                .flatMap(PooledRef::release)
                .onErrorMap(DatabaseUnavailableException::new)
                .then();
    }

    boolean isOnCurrentEventLoop() {
        return eventLoops instanceof EventLoop eventLoop && eventLoop.inEventLoop();
    }

    InstrumentedPool.PoolMetrics getMetrics() {
        return pool.metrics();
    }

    int getPendingAcquireCount() {
        return permits.getQueuedCount() + pool.metrics().pendingAcquireSize();
    }

    void close() {
        pool.dispose();
    }

    private static boolean isOpen(Connection connection) {
        return Mono.from(connection.validate(ValidationDepth.LOCAL)).toFuture().getNow(false);
    }

    private static Mono<Void> closeInBackground(Connection connection) {
        return Mono.fromRunnable(
                () -> Mono.from(connection.close()).onErrorComplete().subscribe());
    }
}
