package dev.storefront.store.catalog;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import reactor.core.publisher.Mono;

/**
 * Propagates the start and end of sales to the change feed and to the stored sort key. Queries do not depend on it: they
 * compare the sale dates with the database clock. Safe for any number of concurrent callers.
 */
public final class SaleScheduleRepository {
    // Far below the statement timeout, because a batch also delays the next call of publish_sale_changes.
    private static final int BATCH_DURATION_MILLIS = 100;
    // The "order by" makes the index the cheapest plan even if the statistics are stale.
    private static final String PUBLISH_SALE_CHANGES = """
            select publish_sale_changes(),
                   (select id from products where price_expires_at <= now() order by price_expires_at limit 1) is not null""";

    private final Database database;

    public SaleScheduleRepository(Database database) {
        this.database = database;
    }

    /**
     * Publishes every due start and end, then reprices in batches until no unlocked product has an expired price. If
     * nothing is due, it runs one read-only statement.
     */
    public Mono<Void> applyDueSales() {
        return database.queryOne(PUBLISH_SALE_CHANGES, row -> Columns.getBoolean(row, 1))
                .flatMap(hasExpiredPrices -> hasExpiredPrices ? repriceBatch() : Mono.just(0))
                .repeat()
                .takeWhile(repricedCount -> repricedCount > 0)
                .then();
    }

    private Mono<Integer> repriceBatch() {
        return database.queryOne(
                "select reprice_expired_products($1)",
                row -> Columns.getRequired(row, 0, Integer.class),
                BATCH_DURATION_MILLIS);
    }
}
