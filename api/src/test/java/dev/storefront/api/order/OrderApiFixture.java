package dev.storefront.api.order;

import static java.util.stream.Collectors.joining;

import dev.storefront.api.MockControlClient;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.util.Arrays;

/** A shop with two instances, shared by the order tests. It sells mugs (id 1, 10.00) and untaxed books (id 2, 5.00). */
final class OrderApiFixture {
    static final TestShop SHOP = TestShop.demo(1);
    static final MockControlClient UPSTREAM = new MockControlClient(SHOP.mock());
    /** Requests tax from the upstream. */
    static final TestInstance FIRST = SHOP.start();
    /** Calculates tax from {@code TAX_RATES}, and has no fast path. */
    static final TestInstance SECOND = SHOP.start("UPSTREAM_URL", "", "FAST_PATH", "false");

    private OrderApiFixture() {}

    static void resetShop(int stock) {
        UPSTREAM.injectFaults("{}");
        SHOP.executeSql("""
                delete from orders;
                delete from products;
                insert into products (id, sku, name, price_cents, taxable)
                values (1, 'MUG', 'Mug', 1000, true), (2, 'BOOK', 'Book', 500, false);
                insert into stock select id, %d from products""".formatted(stock));
    }

    /** An order's body, with one unit of each SKU and any further fields; ' stands for ". */
    static String buildOrderBody(String skus, String moreFields) {
        return Arrays.stream(skus.split(" "))
                .map(sku -> "{'sku':'" + sku + "','qty':1}")
                .collect(joining(",", "{'items':[", "]," + moreFields + "}"))
                .replace('\'', '"');
    }

    static String buildOrderBody(String skus) {
        return buildOrderBody(skus, "'email':'ada@example.com'");
    }

    static TestResponse placeOrder(TestInstance api, String key, String body) {
        return api.post("/orders", body, "Idempotency-Key", key);
    }

    static String getOrderId(TestResponse order) {
        return order.parseJson().required("id").asString();
    }

    static long getAvailableStock(int productId) {
        return FIRST.get("/products/" + productId + "/stock")
                .parseJson()
                .required("available")
                .asLong();
    }

    static int countRows(String table) {
        return Integer.parseInt(SHOP.executeSql("select count(*) from " + table));
    }
}
