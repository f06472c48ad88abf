package dev.storefront.store;

import io.r2dbc.spi.Readable;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Runs statements: each in its own transaction on a {@link Database}, or all in one {@link Transaction}. */
public sealed interface SqlExecutor permits Database, Transaction {
    /** Runs one statement and emits its mapped rows. Bind a null parameter as {@code Parameters.in(type)}. */
    <T> Mono<List<T>> query(String sql, Function<Readable, T> rowMapper, Object... parameters);

    /** Runs one statement and emits its first mapped row, or completes empty if it returns none. */
    default <T> Mono<T> queryOne(String sql, Function<Readable, T> rowMapper, Object... parameters) {
        return query(sql, rowMapper, parameters).mapNotNull(rows -> rows.isEmpty() ? null : rows.getFirst());
    }
}
