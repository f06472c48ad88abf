package dev.storefront.store.shop;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import dev.storefront.store.SqlErrors;
import dev.storefront.store.Workload;
import reactor.core.publisher.Mono;

/** The single row of the {@code shop} table. */
public final class ShopRepository {
    private final Database database;

    public ShopRepository(Database database) {
        this.database = database;
    }

    public Mono<ShopMetadata> readMetadata() {
        return database.queryOne(
                        "select (select max(version::integer) from flyway_schema_history where success),"
                                + " kind is not distinct from 'demo' from shop limit 1",
                        row -> new ShopMetadata(Columns.getRequired(row, 0, Integer.class), Columns.getBoolean(row, 1)))
                .onErrorReturn(SqlErrors::isUndefinedTable, new ShopMetadata(0, false));
    }

    public Mono<ShopSettings> readSettings() {
        return database.queryOne(
                        "select " + SettingValues.COLUMNS + ", pricing_digest from shop limit 1",
                        row -> ShopSettings.parseValues(
                                new SettingValues(
                                        row.get(0, String.class),
                                        row.get(1, String.class),
                                        row.get(2, String.class),
                                        row.get(3, Boolean.class),
                                        row.get(4, String.class)),
                                Columns.getString(row, 5)))
                // An order can depend on a load that a quote started.
                .contextWrite(Workload.ORDER::addTo);
    }
}
