package dev.storefront.api.order;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.util.StringUtils;

/** Gives a test class its own shop, which unlike {@link OrderApiFixture}'s is not a demo. It sells mugs (id 1, 1.00). */
abstract class SingleProductShopFixture {
    @AutoClose
    static TestShop shop;

    static TestInstance api;

    @BeforeAll
    static void startShop() {
        shop = TestShop.empty();
        api = shop.start();
        shop.executeSql("insert into products (id, sku, name, price_cents) values (1, 'MUG', 'Mug', 100)");
    }

    static TestResponse placeOrder(TestInstance instance, String user, int qty, String... headers) {
        String body = "{\"items\":[{\"sku\":\"MUG\",\"qty\":" + qty + "}],\"email\":\"" + user + "@example.com\"}";
        String[] keyHeader = {"Idempotency-Key", UUID.randomUUID().toString()};
        return instance.post("/orders", body, StringUtils.concatenateStringArrays(keyHeader, headers));
    }
}
