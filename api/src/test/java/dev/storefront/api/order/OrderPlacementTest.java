package dev.storefront.api.order;

import static dev.storefront.api.order.OrderApiFixture.FIRST;
import static dev.storefront.api.order.OrderApiFixture.SECOND;
import static dev.storefront.api.order.OrderApiFixture.SHOP;
import static dev.storefront.api.order.OrderApiFixture.UPSTREAM;
import static dev.storefront.api.order.OrderApiFixture.buildOrderBody;
import static dev.storefront.api.order.OrderApiFixture.countRows;
import static dev.storefront.api.order.OrderApiFixture.getAvailableStock;
import static dev.storefront.api.order.OrderApiFixture.getOrderId;
import static dev.storefront.api.order.OrderApiFixture.placeOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class OrderPlacementTest {
    @BeforeEach
    void resetShop() {
        OrderApiFixture.resetShop(10);
    }

    @Test
    void reservesStockAndStoresPrices() {
        TestResponse placed = placeOrder(FIRST, "k", buildOrderBody("MUG BOOK MUG"));

        assertThat(placed.status()).isEqualTo(201);
        assertThat(placed.getHeader("Idempotent-Replayed")).isNull();
        assertThat(placed.body()).isEqualTo("""
                {"id":"%s","status":"placed","lines":[{"sku":"MUG","qty":2,"unit_price_cents":1000,"line_total_cents":2000},\
                {"sku":"BOOK","qty":1,"unit_price_cents":500,"line_total_cents":500}],\
                "subtotal_cents":2500,"tax_cents":400,"total_cents":2900,"currency":"GBP"}""".formatted(getOrderId(placed)));
        assertThat(getAvailableStock(1)).isEqualTo(8);

        SHOP.executeSql("delete from products");
        assertThat(SECOND.get(placed.getHeader("location")).body()).isEqualTo(placed.body());
    }

    @Test
    void sellsTenUnitsTo200ConcurrentBuyersOnTwoInstances() {
        List<CompletableFuture<String>> buyers = IntStream.range(0, 200)
                .mapToObj(i -> runAsync(() -> placeOrderWithRetries(
                        i % 2 == 0 ? FIRST : SECOND, "buyer-" + i, i % 4 < 2 ? "MUG BOOK" : "BOOK MUG")))
                .toList();

        assertThat(buyers.stream().collect(groupingBy(CompletableFuture::join, counting())))
                .isEqualTo(Map.of("201 ", 10L, "409 out_of_stock", 190L));
        assertThat(List.of(countRows("orders"), countRows("order_lines"))).containsExactly(10, 20);
        assertThat(List.of(getAvailableStock(1), getAvailableStock(2))).containsOnly(0L);
    }

    @Test
    void rejectsRepeatedSkuExceedingStock() {
        OrderApiFixture.resetShop(1);

        TestResponse response = placeOrder(FIRST, "k", buildOrderBody("BOOK MUG MUG"));

        assertThat(response.getStatusAndCode()).isEqualTo("409 out_of_stock");
        assertThat(response.parseJson().get("detail").asString()).contains("MUG", "1");
        assertThat(getAvailableStock(2)).isEqualTo(1);
        assertThat(placeOrder(FIRST, "k", buildOrderBody("MUG")).status())
                .as("a rejected request does not consume its key")
                .isEqualTo(201);
    }

    @Test
    void createsOneOrderForConcurrentRetry() {
        // The first request stays blocked only until its statement timeout, which a busy machine can exceed.
        ConcurrentResponses responses = await().until(
                        OrderPlacementTest::sendRetryWhileFirstRequestIsBlocked,
                        attempt -> attempt.first().status() != 503
                                && attempt.retry().status() != 503);
        assertThat(responses.retry().getStatusAndCode()).isEqualTo("409 request_in_progress");

        TestResponse replay = placeOrder(SECOND, "k", buildOrderBody("MUG"));
        assertThat(replay.status()).isEqualTo(201);
        assertThat(replay.getHeader("Idempotent-Replayed")).isEqualTo("true");
        assertThat(replay.body()).isEqualTo(responses.first().body());
        assertThat(getAvailableStock(1)).isEqualTo(9);
    }

    private record ConcurrentResponses(TestResponse first, TestResponse retry) {}

    private static ConcurrentResponses sendRetryWhileFirstRequestIsBlocked() throws SQLException {
        OrderApiFixture.resetShop(10);
        CompletableFuture<TestResponse> first;
        TestResponse retry;
        try (Connection blocker = SHOP.connect();
                Statement statement = blocker.createStatement()) {
            statement.execute("begin; select from stock for update");
            first = runAsync(() -> placeOrder(FIRST, "k", buildOrderBody("MUG")));
            await().until(() -> first.isDone()
                    || countRows("pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                            == 1);
            retry = placeOrder(SECOND, "k", buildOrderBody("MUG"));
        }
        return new ConcurrentResponses(first.join(), retry);
    }

    @Test
    void scopesIdempotencyKeyToEmailAndBody() {
        String id = getOrderId(placeOrder(
                FIRST, "k", buildOrderBody("MUG", "'email':'ada@example.com','shipping_address':{'a':1,'b':2}")));

        String equivalentBody =
                buildOrderBody("MUG", "'shipping_address':{'b':2, 'a':1},'email':'Ada@Example.com','note':1");
        assertThat(getOrderId(placeOrder(FIRST, "\"k\"", equivalentBody))).isEqualTo(id);
        assertThat(placeOrder(FIRST, "k", buildOrderBody("MUG")).getStatusAndCode())
                .isEqualTo("422 idempotency_key_reused");
        assertThat(placeOrder(FIRST, "k", buildOrderBody("NONE")).getStatusAndCode())
                .isEqualTo("422 idempotency_key_reused");
        assertThat(getOrderId(placeOrder(FIRST, "k", buildOrderBody("MUG", "'email':'bo@example.com'"))))
                .isNotEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"update products set price_cents = 1", "delete from products", "update stock set available = 0"})
    void replaysOrderAfterCatalogChangeOrUpstreamFailure(String change) {
        String body = buildOrderBody("MUG", "'email':'ada@example.com','expected_total_cents':1200");
        TestResponse placed = placeOrder(FIRST, "k", body);
        assertThat(placed.status()).isEqualTo(201);

        SHOP.executeSql(change);
        assertThat(placeOrder(FIRST, "k", body).body()).isEqualTo(placed.body());
        UPSTREAM.injectFaults("{\"error_rate\":1}");
        assertThat(placeOrder(FIRST, "k", body).body()).isEqualTo(placed.body());
    }

    @Test
    void rejectsPriceIncreaseAfterQuote() {
        await().until(() ->
                FIRST.post("/cart/checkout", buildOrderBody("MUG")).body().contains("\"total_cents\":1200"));
        SHOP.executeSql("update products set price_cents = 1100");

        assertThat(placeOrder(
                                FIRST,
                                "k",
                                buildOrderBody("MUG", "'email':'ada@example.com','expected_total_cents':1200"))
                        .getStatusAndCode())
                .isEqualTo("409 price_changed");
        assertThat(getAvailableStock(1)).isEqualTo(10);
    }

    @Test
    void repricesWhenPriceChangesDuringTaxCall() throws IOException {
        HttpServer taxService =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/tax", exchange -> {
                    long subtotalCents = JsonMapper.shared()
                            .readTree(exchange.getRequestBody())
                            .required("subtotal_cents")
                            .asLong();
                    // If the order held a lock during this call, LOCK would block until the call timed out.
                    SHOP.executeSql("begin; lock orders, stock; update products set price_cents = 2000; commit");
                    byte[] body = ("{\"tax_cents\":" + subtotalCents / 5 + "}").getBytes(StandardCharsets.UTF_8);
                    exchange.sendResponseHeaders(200, body.length);
                    exchange.getResponseBody().write(body);
                    exchange.close();
                });
        taxService.start();
        try (TestInstance api = SHOP.start(
                "UPSTREAM_URL", "http://127.0.0.1:" + taxService.getAddress().getPort())) {
            // A busy machine can exceed the upstream deadline.
            TestResponse response = await().until(
                            () -> {
                                OrderApiFixture.resetShop(10);
                                return placeOrder(api, "k", buildOrderBody("MUG"));
                            },
                            attempt -> attempt.status() != 504);
            assertThat(response.body()).contains("\"subtotal_cents\":2000,\"tax_cents\":400");
        } finally {
            taxService.stop(0);
        }
    }

    @Test
    void rejectsUnpublishedSku() {
        SHOP.executeSql("update products set published = false where sku = 'MUG'");

        assertThat(placeOrder(FIRST, "k", buildOrderBody("MUG")).getStatusAndCode())
                .isEqualTo("400 unknown_sku");
        assertThat(FIRST.get("/products/1/stock").getStatusAndCode()).isEqualTo("404 product_not_found");
    }

    @Test
    void acceptsUntrackedAndBackorderedProducts() {
        SHOP.executeSql("delete from stock where product_id = 1; update stock set available = 0, backorder = true");

        assertThat(placeOrder(FIRST, "k", buildOrderBody("MUG BOOK")).status()).isEqualTo(201);
        assertThat(FIRST.get("/products/1/stock").body()).isEqualTo("{\"id\":1,\"available\":null}");
        assertThat(FIRST.get("/products/2/stock").body()).isEqualTo("{\"id\":2,\"available\":null}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'email':null                                   | invalid_order
            'email':'ada'                                  | invalid_order
            'email':'a\\u0000@b'                           | invalid_order
            'email':'a@b','expected_total_cents':-1        | invalid_order
            'email':'a@b','shipping_address':'\\ud800'     | invalid_order
            'email':'a@b','shipping_address':7             | bad_json
            'email':'a@b','expected_total_cents':'1200'    | bad_json
            'email':'a@b','region':'\\u0000'               | bad_region
            """)
    void rejectsInvalidOrder(String fields, String code) {
        assertThat(placeOrder(FIRST, "k", buildOrderBody("MUG", fields)).getStatusAndCode())
                .isEqualTo("400 " + code);
        assertThat(countRows("orders")).isZero();
    }

    @Test
    void requiresIdempotencyKeyOf1To255Characters() {
        assertThat(FIRST.post("/orders", buildOrderBody("MUG")).getStatusAndCode())
                .isEqualTo("400 invalid_order");
        assertThat(placeOrder(FIRST, "\"\"", buildOrderBody("MUG")).getStatusAndCode())
                .isEqualTo("400 invalid_order");
        assertThat(placeOrder(FIRST, "k".repeat(256), buildOrderBody("MUG")).getStatusAndCode())
                .isEqualTo("400 invalid_order");
        assertThat(placeOrder(FIRST, "k".repeat(255), buildOrderBody("MUG")).status())
                .isEqualTo(201);
    }

    /** Retries as a client should, because 200 concurrent requests can exceed the database and upstream deadlines. */
    private static String placeOrderWithRetries(TestInstance api, String key, String skus) {
        return await().dontCatchUncaughtExceptions()
                .until(
                        () -> placeOrder(api, key, buildOrderBody(skus)).getStatusAndCode(),
                        result -> !result.matches("503 .*|504 .*|409 request_in_progress"));
    }

    private static <T> CompletableFuture<T> runAsync(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }
}
