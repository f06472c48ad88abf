package dev.storefront.store.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.storefront.store.Columns;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.order.IdempotencyKey;
import dev.storefront.store.order.OrderRepository;
import dev.storefront.store.order.OrderResult;
import dev.storefront.store.order.OrderTransition;
import dev.storefront.store.order.Totals;
import dev.storefront.store.shop.ShopMetadata;
import dev.storefront.store.shop.ShopRepository;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SchemaMigratorTest {
    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createUnmigrated();

    private final DatabaseUrl url = DatabaseUrl.parse(fixture.url);
    private final ShopRepository shop = new ShopRepository(fixture.database);

    @Test
    void migratesToExpectedSchemaVersion() {
        assertThat(shop.readMetadata().block()).isEqualTo(new ShopMetadata(0, false));

        SchemaMigrator.migrate(url, OptionalInt.empty());

        assertThat(shop.readMetadata().block())
                .isEqualTo(new ShopMetadata(ShopMetadata.EXPECTED_SCHEMA_VERSION, false));
        assertThat(countProducts()).isZero();
    }

    @Test
    void releasedMigrationsHaveUnchangedNamesAndChecksums() {
        SchemaMigrator.migrate(url, OptionalInt.empty());

        assertThat(fixture.database
                        .query(
                                "select script || ' ' || checksum from flyway_schema_history order by installed_rank",
                                row -> Columns.getString(row, 0))
                        .block())
                .startsWith(
                        "V1__catalog.sql -1383912436",
                        "V2__change_feed.sql 1948531988",
                        "V3__shop_catalog.sql 925297852",
                        "V4__orders.sql -408525360");
    }

    @Test
    void seedsDemoCatalogOnlyOnce() {
        SchemaMigrator.migrate(url, OptionalInt.of(30));
        assertThat(countProducts()).isEqualTo(30);
        assertThat(fixture.queryCommitted("select kind from shop")).isEqualTo("demo");
        assertThat(shop.readMetadata().block().demo()).isTrue();

        fixture.executeScript("delete from products");
        SchemaMigrator.migrate(url, OptionalInt.of(30));

        assertThat(countProducts()).isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> SchemaMigrator.migrate(url, OptionalInt.of(0)))
                .withMessageContaining("contains the demo");
    }

    @Test
    void rejectsDemoCatalogWhenDatabaseHasProducts() {
        SchemaMigrator.migrate(url, OptionalInt.empty());
        fixture.executeScript("insert into products (sku, name, price_cents) values ('A', 'a', 1)");

        assertThatIllegalStateException()
                .isThrownBy(() -> SchemaMigrator.migrate(url, OptionalInt.of(30)))
                .withMessageContaining("contains a shop");
        assertThat(countProducts()).isEqualTo(1);
    }

    @Test
    void marksDatabaseWithoutDemoProductsAsShop() {
        SchemaMigrator.migrate(url, OptionalInt.of(0));

        assertThat(fixture.queryCommitted("select kind from shop")).isEqualTo("shop");
    }

    /** The cost penalty of a disabled sequential scan exceeds jit_above_cost. */
    @Test
    void everyFunctionThatDisablesSequentialScansDisablesJit() {
        SchemaMigrator.migrate(url, OptionalInt.empty());

        assertThat(fixture.database
                        .query(
                                "select array_to_string(proconfig, ' ') from pg_proc where 'enable_seqscan=off' = any (proconfig)",
                                row -> Columns.getString(row, 0))
                        .block())
                .isNotEmpty()
                .allSatisfy(settings -> assertThat(settings).contains("jit=off"));
    }

    @Test
    void migratesTotalsAndDigestsOfVersion4Orders() {
        Flyway.configure().dataSource(url.dataSource()).target("4").load().migrate();
        fixture.executeScript("""
                insert into products (id, sku, name, price_cents) values (1, 'A', 'a', 250), (2, 'B', 'b', 99);
                insert into stock values (1, 10);
                select place_order('ada@example.com', 'key', 'digest', null, 'UK', 'GBP', '{A,B}', '{3,2}', '{250,99}',
                                   '{t,t}', 190, 3600000)""");
        UUID id = UUID.fromString(fixture.queryCommitted("select id from orders"));

        SchemaMigrator.migrate(url, OptionalInt.empty());

        OrderRepository orders = new OrderRepository(fixture.database);
        assertThat(orders.findById(id).block().totals())
                .isEqualTo(new Totals(
                        List.of(new Totals.Line("A", 3, 250, 750, null), new Totals.Line("B", 2, 99, 198, null)),
                        948,
                        190,
                        1138,
                        "GBP",
                        false));
        assertThat(orders.findByIdempotencyKey(new IdempotencyKey("ada@example.com", "key", List.of("digest", "v2")))
                        .block())
                .isEqualTo(new OrderResult.Replayed(id));
        orders.applyTransition(id, OrderTransition.CANCEL_BY_CUSTOMER).block();
        assertThat(fixture.queryLong("select available from stock")).isEqualTo(10);
    }

    private long countProducts() {
        return fixture.queryLong("select count(*) from products");
    }
}
