package dev.storefront.peer.quarkus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.storefront.peer.PricedCart.Price;
import dev.storefront.peer.ProblemException;
import dev.storefront.peer.Queries;
import dev.storefront.peer.Responses.Product;
import io.vertx.core.Future;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@Singleton
class Store {
    private static final long TIMEOUT_MILLIS = 1500;

    private final Pool pool;
    private final String shopId;

    /** Blocks until every connection is open. */
    Store(Pool pool, @ConfigProperty(name = "quarkus.datasource.reactive.max-size") int poolSize) {
        this.pool = pool;
        List<Future<SqlConnection>> connections =
                Stream.generate(pool::getConnection).limit(poolSize).toList();
        this.shopId = Future.all(connections)
                .compose(_ -> Future.all(connections.stream()
                        .map(connection -> connection.result().close())
                        .toList()))
                .compose(_ -> pool.query(Queries.SHOP_ID).execute())
                .map(rows -> rows.iterator().next().getString(0))
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    String getShopId() {
        return shopId;
    }

    Future<?> pingDatabase() {
        return executeQuery(Queries.PING, Tuple.tuple());
    }

    Future<String> readBanner() {
        return executeQuery(Queries.BANNER, Tuple.tuple())
                .map(rows -> rows.size() == 0 ? "" : rows.iterator().next().getString(0));
    }

    Future<Product> getProduct(long id) {
        return queryProducts(Queries.PRODUCT, Tuple.of(id)).map(products -> {
            if (products.isEmpty()) {
                throw ProblemException.createProductNotFound(id);
            }
            return products.getFirst();
        });
    }

    Future<List<Product>> listProducts(String category, long afterId, long limit) {
        return category.isEmpty()
                ? queryProducts(Queries.PAGE, Tuple.of(afterId, limit))
                : queryProducts(Queries.CATEGORY_PAGE, Tuple.of(category, afterId, limit));
    }

    Future<List<Product>> findMostPopular() {
        return queryProducts(Queries.MOST_POPULAR, Tuple.tuple());
    }

    Future<Map<String, Price>> findPrices(Set<String> skus) {
        return executeQuery(Queries.PRICES, Tuple.tuple().addArrayOfString(skus.toArray(String[]::new)))
                .map(rows -> {
                    var prices = new HashMap<String, Price>();
                    for (Row row : rows) {
                        prices.put(row.getString(0), new Price(row.getLong(1), row.getBoolean(2)));
                    }
                    return prices;
                });
    }

    private Future<List<Product>> queryProducts(String sql, Tuple arguments) {
        return executeQuery(sql, arguments).map(rows -> {
            var products = new ArrayList<Product>(rows.size());
            for (Row row : rows) {
                products.add(new Product(
                        row.getLong(0),
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getString(7)));
            }
            return products;
        });
    }

    private Future<RowSet<Row>> executeQuery(String sql, Tuple arguments) {
        return pool.preparedQuery(sql)
                .execute(arguments)
                .timeout(TIMEOUT_MILLIS, MILLISECONDS)
                .recover(_ -> Future.failedFuture(ProblemException.createDatabaseUnavailable()));
    }
}
