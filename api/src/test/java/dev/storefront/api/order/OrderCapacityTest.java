package dev.storefront.api.order;

import static dev.storefront.api.order.OrderApiFixture.SECOND;
import static dev.storefront.api.order.OrderApiFixture.SHOP;
import static dev.storefront.api.order.OrderApiFixture.buildOrderBody;
import static dev.storefront.api.order.OrderApiFixture.placeOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.store.Database;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clients repeat a request that a table lock blocks until the statement timeout. */
class OrderCapacityTest {
    private static final int CLIENT_COUNT = 40;
    private static final int ORDER_COUNT = 10;

    @BeforeEach
    void resetShop() {
        OrderApiFixture.resetShop(100);
    }

    @Test
    void placesOrdersAndReadsStockWhileSearchesAreBlocked() throws SQLException {
        runWhileClientsAreBlocked("search_vocabulary", number -> SECOND.get("/search?q=mug+" + number), () -> {
            placeOrders();
            assertThat(SECOND.get("/products/1/stock").status()).isEqualTo(200);
        });
    }

    @Test
    void placesOrdersWhileDefaultWorkloadIsBlocked() throws SQLException {
        assertThat(placeOrder(SECOND, "reserves-connection", buildOrderBody("MUG"))
                        .status())
                .isEqualTo(201);

        runWhileClientsAreBlocked(
                "banner",
                _ -> SECOND.sendAsAdmin("PUT", "/admin/banner", "{\"text\":\"Sale\"}"),
                OrderCapacityTest::placeOrders);
    }

    private static void placeOrders() {
        for (int i = 0; i < ORDER_COUNT; i++) {
            assertThat(placeOrder(SECOND, "key-" + i, buildOrderBody("MUG")).status())
                    .isEqualTo(201);
        }
    }

    private static void runWhileClientsAreBlocked(String tableName, IntConsumer sendRequest, Runnable assertions)
            throws SQLException {
        var stopped = new AtomicBoolean();
        var requestCount = new AtomicInteger();
        try (var clients = Executors.newVirtualThreadPerTaskExecutor();
                var connection = SHOP.connect();
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("lock table " + tableName);
            try {
                for (int i = 0; i < CLIENT_COUNT; i++) {
                    clients.execute(() -> {
                        while (!stopped.get()) {
                            sendRequest.accept(requestCount.incrementAndGet());
                        }
                    });
                }
                Database database = SECOND.context().getBean(Database.class);
                await().until(() -> database.getPendingAcquireCount() >= CLIENT_COUNT / 2);
                assertions.run();
            } finally {
                stopped.set(true);
            }
        }
    }
}
