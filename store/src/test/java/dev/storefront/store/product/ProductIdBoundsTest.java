package dev.storefront.store.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.Sql;
import dev.storefront.store.DatabaseFixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProductIdBoundsTest {
    // With lock_timeout, a writer that waits for another fails the test.
    private static final String INSERT_PRODUCT =
            "set lock_timeout = '1s'; insert into products (sku, name, price_cents) values (gen_random_uuid(), 'n', 1)";

    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createShop(1);

    @Test
    void deletesSupersededBoundsWithoutWaitingForOtherWriters() throws SQLException {
        fixture.executeScript(INSERT_PRODUCT);
        try (Connection writer = Sql.connect(fixture.url);
                Statement statement = writer.createStatement()) {
            writer.setAutoCommit(false);
            statement.execute(INSERT_PRODUCT);
            assertThat(getBounds()).isEqualTo("1");

            fixture.executeScript(INSERT_PRODUCT);
            fixture.executeScript(INSERT_PRODUCT);
            assertThat(getBounds()).isEqualTo("1 4");
            writer.commit();
        }

        fixture.executeScript(INSERT_PRODUCT);
        assertThat(getBounds()).isEqualTo("5");
    }

    @Test
    void repeatableReadWriterSucceedsAfterConcurrentDelete() throws SQLException {
        try (Connection writer = Sql.connect(fixture.url);
                Statement statement = writer.createStatement()) {
            statement.execute("begin isolation level repeatable read; select from product_id_bounds");
            fixture.executeScript("delete from product_id_bounds; insert into product_id_bounds values (0)");
            statement.execute(INSERT_PRODUCT + "; commit");
        }

        assertThat(getBounds()).isEqualTo("0 1");
    }

    private String getBounds() {
        return fixture.queryCommitted("select string_agg(id::text, ' ' order by id) from product_id_bounds");
    }
}
