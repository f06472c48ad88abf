package dev.storefront.store.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.Sql;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.changefeed.ChangeFeed;
import dev.storefront.store.product.Price;
import dev.storefront.store.product.ProductRepository;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

class SaleScheduleRepositoryTest {
    @AutoClose
    private static final DatabaseFixture FIXTURE = DatabaseFixture.createShop(3);

    private final SaleScheduleRepository sales = new SaleScheduleRepository(FIXTURE.database);
    private final ProductRepository products = new ProductRepository(FIXTURE.database);
    private final ChangeFeed feed = new ChangeFeed(FIXTURE.database);

    @BeforeEach
    void resetCatalog() {
        FIXTURE.executeScript("""
                delete from products;
                insert into products (id, sku, name, price_cents, priced_at) values (1, 'A', 'a', 7800, '2000-01-01')""");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            5000, null,   null,   5000
            0,    null,   null,   0
            9000, null,   null,   7800
            null, -1,     1,      7800
            5000, -1,     1,      5000
            5000, 0,      null,   5000
            5000, null,   0,      7800
            5000, 1,      2,      7800
            5000, -2,     -1,     7800
            5000, 1,      -1,     7800
            """)
    void storesCurrentPriceAfterPlainSqlWrite(String salePrice, String startDays, String endDays, long expectedCents) {
        String sale = "%s, now() + %s * interval '1 day', now() + %s * interval '1 day'"
                .formatted(salePrice, startDays, endDays);
        FIXTURE.executeScript("""
                set session_replication_role = replica;
                update products set (sale_price_cents, sale_starts_at, sale_ends_at) = (%1$s);
                insert into products (id, sku, name, price_cents, sale_price_cents, sale_starts_at, sale_ends_at)
                values (2, 'B', 'b', 7800, %1$s)""".formatted(sale));

        assertThat(FIXTURE.queryLong("select count(*) from products where price_cents = 7800 and current_price_cents = "
                        + expectedCents))
                .isEqualTo(2);

        FIXTURE.executeScript("update products set sale_price_cents = null, price_cents = 7900");
        assertThat(getStoredPrice()).isEqualTo(7900);
    }

    @ParameterizedTest
    @CsvSource({"sale_starts_at, 7800, 5000", "sale_ends_at, 5000, 7800"})
    void publishesAndServesNewPriceWhileRowIsLocked(String dateColumn, long oldCents, long newCents) throws Exception {
        FIXTURE.scheduleOverdueSale(dateColumn, 5000);
        long version = getVersion();

        try (Connection importer = Sql.connect(FIXTURE.url);
                Statement statement = importer.createStatement()) {
            importer.setAutoCommit(false);
            statement.execute("update products set name = 'uncommitted'");
            sales.applyDueSales().block();

            assertThat(feed.findChangesSince(version).block().invalidationKeys())
                    .containsExactlyInAnyOrder("product:1", "price:A", "listing");
            assertThat(getStoredPrice()).isEqualTo(oldCents);
            assertThat(products.findProducts(List.of(1L)).block().getFirst().priceCents())
                    .isEqualTo(newCents);
            assertThat(products.findPrices(List.of("A")).block()).containsExactly(new Price("A", newCents, true, ""));

            sales.applyDueSales().block();
            assertThat(getVersion()).as("version after a repeated call").isEqualTo(version + 1);
            importer.rollback();
        }

        sales.applyDueSales().block();
        assertThat(getStoredPrice()).isEqualTo(newCents);
    }

    @Test
    void concurrentCallersInvalidateAllKeysAndRepriceLargeSale() {
        FIXTURE.executeScript(
                "insert into products (id, sku, name, price_cents) select i, i, 'n', 7800 from generate_series(2, 3000) i");
        FIXTURE.scheduleOverdueSale("sale_starts_at", 5000);
        long version = getVersion();

        Mono.when(sales.applyDueSales(), sales.applyDueSales(), sales.applyDueSales())
                .block();

        assertThat(feed.findChangesSince(version).block().invalidationKeys()).isNull();
        assertThat(FIXTURE.queryLong("select count(*) from products where current_price_cents = 5000"))
                .isEqualTo(3000);
    }

    @Test
    void writesNothingBeforeSaleIsDue() {
        FIXTURE.executeScript("update products set sale_price_cents = 1, sale_starts_at = now() + interval '1 day'");
        String rowVersionsSql =
                "select concat_ws(' ', p.xmin, w.xmin, v.xmin) from products p, sale_watermark w, catalog_version v";
        String rowVersions = FIXTURE.queryCommitted(rowVersionsSql);

        sales.applyDueSales().block();

        assertThat(FIXTURE.queryCommitted(rowVersionsSql)).isEqualTo(rowVersions);
    }

    private long getVersion() {
        return feed.findChangesSince(0).block().version();
    }

    private static long getStoredPrice() {
        return FIXTURE.queryLong("select current_price_cents from products where id = 1");
    }
}
