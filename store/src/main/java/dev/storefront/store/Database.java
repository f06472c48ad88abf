package dev.storefront.store;

import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.Readable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Runs statements on pooled connections. Every call terminates within two seconds, if necessary with
 * {@link DatabaseUnavailableException}. Cancellation never interrupts a running statement, so no connection returns to
 * the pool with an unread response. Calls wait for a connection in the queue of their {@link Workload}.
 */
public final class Database implements SqlExecutor, AutoCloseable {
    private static final int MIN_CONNECTIONS_PER_EVENT_LOOP = 4;
    // Bounds how long a connection that only reads stays on the former primary after a failover.
    private static final Duration MAX_CONNECTION_LIFETIME = Duration.ofMinutes(30);

    private final List<ConnectionPool> pools = new ArrayList<>();

    public Database(DatabaseUrl url, String applicationName, int connectionCount, EventLoopGroup eventLoops) {
        this(url, applicationName, connectionCount, MAX_CONNECTION_LIFETIME, eventLoops);
    }

    Database(
            DatabaseUrl url,
            String applicationName,
            int connectionCount,
            Duration maxLifetime,
            EventLoopGroup eventLoops) {
        List<EventExecutor> executors = new ArrayList<>();
        eventLoops.forEach(executors::add);
        PostgresqlConnectionConfiguration.Builder configuration = url.createR2dbcConfiguration(applicationName);
        // With one pool per event loop a request never switches threads, but very small pools would queue requests.
        if (connectionCount / executors.size() >= MIN_CONNECTIONS_PER_EVENT_LOOP) {
            for (int i = 0; i < executors.size(); i++) {
                int poolSize = (connectionCount + i) / executors.size();
                pools.add(new ConnectionPool(configuration, poolSize, maxLifetime, (EventLoopGroup) executors.get(i)));
            }
        } else {
            pools.add(new ConnectionPool(
                    configuration,
                    connectionCount,
                    maxLifetime,
                    connectionCount == 1 ? eventLoops.next() : eventLoops));
        }
    }

    @Override
    public <T> Mono<List<T>> query(String sql, Function<Readable, T> rowMapper, Object... parameters) {
        return withConnection(connection -> Statements.executeQuery(connection, sql, rowMapper, parameters));
    }

    /**
     * Runs {@code work} in one transaction, which commits if {@code work} emits a value or completes empty and rolls
     * back if it fails. The result is emitted after the commit. The connection returns to the pool only after the
     * transaction has ended; otherwise it is closed.
     *
     * <p>Cancellation cancels {@code work} and rolls back as soon as the running statement, if any, has finished. So
     * does the timeout of a call, which here covers the entire transaction. Once {@code work} has completed, neither
     * prevents the commit, so a subscriber that cancels or receives {@link DatabaseUnavailableException} cannot infer
     * whether the transaction committed.
     *
     * <p>{@code work} must run its statements on the {@link Transaction}: a call to this object needs a second
     * connection and is not part of the transaction.
     */
    public <T> Mono<T> inTransaction(Function<Transaction, Mono<T>> work) {
        return Mono.defer(() -> {
            Sinks.Empty<Void> abortSignal = Sinks.empty();
            return withConnection(connection -> new Transaction(connection).executeWork(work, abortSignal.asMono()))
                    .doOnCancel(abortSignal::tryEmitEmpty)
                    .doOnError(_ -> abortSignal.tryEmitEmpty())
                    .dematerialize();
        });
    }

    private <T> Mono<T> withConnection(Function<Connection, Mono<T>> work) {
        return Mono.create(sink -> selectPool().leaseConnection(work, sink));
    }

    private ConnectionPool selectPool() {
        for (ConnectionPool pool : pools) {
            if (pool.isOnCurrentEventLoop()) {
                return pool;
            }
        }
        return pools.getFirst();
    }

    public Mono<Void> ping() {
        return queryOne("select true", row -> Columns.getBoolean(row, 0))
                .contextWrite(Workload.ORDER::addTo)
                .then();
    }

    /** Opens every connection, so that no request waits for a handshake. */
    public Mono<Void> connect() {
        return Flux.fromIterable(pools)
                .flatMap(ConnectionPool::openAllConnections)
                .then();
    }

    public int getInUseConnectionCount() {
        return pools.stream().mapToInt(pool -> pool.getMetrics().acquiredSize()).sum();
    }

    public int getIdleConnectionCount() {
        return pools.stream().mapToInt(pool -> pool.getMetrics().idleSize()).sum();
    }

    public int getPendingAcquireCount() {
        return pools.stream().mapToInt(ConnectionPool::getPendingAcquireCount).sum();
    }

    @Override
    public void close() {
        pools.forEach(ConnectionPool::close);
    }
}
