package dev.storefront.store;

import io.r2dbc.spi.Connection;
import io.r2dbc.spi.Readable;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Signal;

/**
 * The statements of one {@link Database#inTransaction} call. They run one at a time, in subscription order. After one
 * fails, every later statement and the commit fail with the same error.
 */
public final class Transaction implements SqlExecutor {
    private final Connection connection;
    private Mono<?> lastStatement = Mono.empty();
    private boolean ended;

    Transaction(Connection connection) {
        this.connection = connection;
    }

    /** Fails with {@link IllegalStateException} if subscribed after the transaction has ended. */
    @Override
    public <T> Mono<List<T>> query(String sql, Function<Readable, T> rowMapper, Object... parameters) {
        return Mono.defer(() ->
                enqueueStatement(Mono.defer(() -> Statements.executeQuery(connection, sql, rowMapper, parameters))));
    }

    /**
     * Emits the result of {@code work} once the connection is outside the transaction or closed. The result is a
     * signal, so that an error of {@code work} is not classified as a connection failure.
     *
     * @param abortSignal completes when the subscriber has cancelled or timed out
     */
    <T> Mono<Signal<T>> executeWork(Function<Transaction, Mono<T>> work, Mono<Void> abortSignal) {
        return enqueueStatement(Statements.executeCommand(connection, "begin"))
                .then(Mono.defer(() -> work.apply(this)))
                .singleOptional()
                .timeout(abortSignal)
                .flatMap(result -> commit().then(Mono.justOrEmpty(result)))
                .onErrorResume(error -> rollBack().then(Mono.error(error)))
                .materialize();
    }

    private synchronized <T> Mono<T> enqueueStatement(Mono<T> statement) {
        if (ended) {
            return Mono.error(new IllegalStateException("Cannot run a statement: the transaction has ended"));
        }
        // cache() runs the statement once and does not propagate cancellation to the driver.
        Mono<T> result = lastStatement
                .then(statement.onErrorMap(SqlErrors::translateError))
                .cache();
        lastStatement = result;
        return result;
    }

    private synchronized Mono<Void> commit() {
        Mono<Void> result = enqueueStatement(Statements.executeCommand(connection, "commit"));
        ended = true;
        return result;
    }

    /** If the connection is not reusable or the rollback fails, closes the connection, which the pool then evicts. */
    private synchronized Mono<Void> rollBack() {
        ended = true;
        return lastStatement
                .onErrorComplete(SqlErrors::isConnectionReusableAfter)
                .then(Statements.executeCommand(connection, "rollback"))
                .onErrorResume(_ -> Mono.from(connection.close()).onErrorComplete());
    }
}
