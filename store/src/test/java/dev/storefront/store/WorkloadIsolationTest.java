package dev.storefront.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.Sql;
import dev.storefront.store.product.ProductListing;
import dev.storefront.store.product.ProductRepository;
import dev.storefront.store.product.SortOrder;
import dev.storefront.store.search.ProductSearchRepository;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

/** A table lock blocks the product queries. The banner is in another table. */
class WorkloadIsolationTest {
    private static final int POOL_SIZE = 4;
    private static final int CLIENT_COUNT = 12;

    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createShop(POOL_SIZE);

    private final Database database = fixture.database;
    private final ProductRepository products = new ProductRepository(database);

    @BeforeEach
    void insertProduct() {
        fixture.executeScript("insert into products (id, sku, name, price_cents) values (1, 'MUG', 'Blue mug', 900)");
    }

    @Test
    void blockedSearchesAndSortedListsLeaveConnectionsForOtherCalls() throws SQLException {
        try (var _ = lockTable("products")) {
            startClients(new ProductSearchRepository(database).findMatching("mug"));
            startClients(products.findSorted(
                    new ProductListing(SortOrder.PRICE_ASC, "", ""), SortOrder.PRICE_ASC.getStartPosition(), 20));

            assertThat(database.getInUseConnectionCount()).isEqualTo(POOL_SIZE / 2);
            database.ping().block();
            assertThat(products.findBanner().block()).isEmpty();
        }
    }

    @Test
    void blockedListsUseEveryConnectionWithoutOrders() throws SQLException {
        try (var _ = lockTable("products")) {
            startClients(products.findPage(null, 0, 20));

            assertThat(database.getInUseConnectionCount()).isEqualTo(POOL_SIZE);
        }
    }

    @Test
    void blockedListsLeaveReservedConnectionAfterOrderWorkload() throws SQLException {
        Mono<String> orderCall = products.findBanner().contextWrite(Workload.ORDER::addTo);
        orderCall.block();
        try (var _ = lockTable("products")) {
            startClients(products.findPage(null, 0, 20));

            assertThat(orderCall.block()).isEmpty();
            database.ping().block();
            assertThat(database.getInUseConnectionCount()).isEqualTo(POOL_SIZE - 1);
        }
    }

    private Connection lockTable(String tableName) throws SQLException {
        Connection connection = Sql.connect(fixture.url);
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement()) {
            statement.execute("lock table " + tableName);
        }
        return connection;
    }

    private static void startClients(Mono<?> call) {
        for (int i = 0; i < CLIENT_COUNT; i++) {
            call.onErrorComplete().subscribe();
        }
    }
}
