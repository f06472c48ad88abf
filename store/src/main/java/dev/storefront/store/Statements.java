package dev.storefront.store;

import io.r2dbc.spi.Connection;
import io.r2dbc.spi.Readable;
import io.r2dbc.spi.Statement;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Binds and executes statements on a connection that the caller owns. */
final class Statements {
    private Statements() {}

    static <T> Mono<List<T>> executeQuery(
            Connection connection, String sql, Function<Readable, T> rowMapper, Object... parameters) {
        Statement statement = connection.createStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.bind(i, parameters[i]);
        }
        return Flux.from(statement.execute())
                .flatMap(result -> result.map(rowMapper), 1, Integer.MAX_VALUE)
                .collectList();
    }

    static Mono<Void> executeCommand(Connection connection, String sql) {
        return Mono.defer(() -> executeQuery(connection, sql, _ -> true)).then();
    }
}
