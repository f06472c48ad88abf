package dev.storefront.store.inventory;

import dev.storefront.store.Database;
import reactor.core.publisher.Mono;

/** Reads stock levels, which are never cached. */
public final class StockRepository {
    private final Database database;

    public StockRepository(Database database) {
        this.database = database;
    }

    /** Completes empty if no published product has this id. */
    public Mono<StockLevel> findStock(long productId) {
        return database.queryOne(
                "select (select available from stock where product_id = id and not backorder)"
                        + " from products where id = $1 and published",
                row -> new StockLevel(productId, row.get(0, Long.class)),
                productId);
    }
}
