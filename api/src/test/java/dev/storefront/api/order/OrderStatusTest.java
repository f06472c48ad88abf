package dev.storefront.api.order;

import static dev.storefront.api.order.OrderApiFixture.FIRST;
import static dev.storefront.api.order.OrderApiFixture.SECOND;
import static dev.storefront.api.order.OrderApiFixture.SHOP;
import static dev.storefront.api.order.OrderApiFixture.buildOrderBody;
import static dev.storefront.api.order.OrderApiFixture.getAvailableStock;
import static dev.storefront.api.order.OrderApiFixture.getOrderId;
import static dev.storefront.api.order.OrderApiFixture.placeOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OrderStatusTest {
    @BeforeEach
    void resetShop() {
        OrderApiFixture.resetShop(10);
    }

    @Test
    void restocksOnceForRepeatedCancellation() {
        String cancel = "/orders/" + getOrderId(placeOrder(FIRST, "k", buildOrderBody("MUG MUG"))) + "/cancel";

        assertThat(getOrderStatus(FIRST.post(cancel, ""))).isEqualTo("cancelled");
        assertThat(getOrderStatus(SECOND.post(cancel, ""))).isEqualTo("cancelled");
        assertThat(getAvailableStock(1)).isEqualTo(10);
        assertThat(getOrderStatus(placeOrder(FIRST, "k", buildOrderBody("MUG MUG"))))
                .as("a late retry")
                .isEqualTo("cancelled");
    }

    @Test
    void allowsOnlyAdminToCancelPaidOrder() {
        String id = getOrderId(placeOrder(FIRST, "k", buildOrderBody("MUG")));
        assertThat(FIRST.post("/admin/orders/" + id + "/paid", "").getStatusAndCode())
                .isEqualTo("401 unauthorized");
        assertThat(getOrderStatus(transitionAsAdmin(id, "paid"))).isEqualTo("paid");
        assertThat(getOrderStatus(transitionAsAdmin(id, "paid"))).isEqualTo("paid");

        assertThat(FIRST.post("/orders/" + id + "/cancel", "").getStatusAndCode())
                .isEqualTo("409 wrong_state");
        assertThat(getAvailableStock(1)).isEqualTo(9);

        assertThat(getOrderStatus(transitionAsAdmin(id, "cancel"))).isEqualTo("cancelled");
        assertThat(transitionAsAdmin(id, "paid").getStatusAndCode()).isEqualTo("409 wrong_state");
        assertThat(getAvailableStock(1)).isEqualTo(10);
    }

    @Test
    void expiresUnpaidOrderAndReservesStockOnLatePayment() {
        try (TestInstance shortHoldInstance = SHOP.start("ORDER_HOLD", "1s")) {
            String id = getOrderId(placeOrder(shortHoldInstance, "k", buildOrderBody("MUG")));

            await().until(() -> getOrderStatus(FIRST.get("/orders/" + id)).equals("expired"));
            assertThat(getAvailableStock(1)).isEqualTo(10);

            assertThat(getOrderStatus(transitionAsAdmin(id, "paid"))).isEqualTo("paid");
            assertThat(getAvailableStock(1)).isEqualTo(9);
        }
    }

    @Test
    void listsContactDetailsOnlyToAdminNewestFirst() {
        String oldest = getOrderId(placeOrder(FIRST, "1", buildOrderBody("MUG")));
        String middle = getOrderId(placeOrder(FIRST, "2", buildOrderBody("MUG")));
        String address = "{\"street\":\"1 Rue d'Été\\u0000 🏠\",\"floor\":2}";
        String newest = getOrderId(placeOrder(
                FIRST,
                "3",
                buildOrderBody("MUG", "'email':'bo@example.com','shipping_address':?")
                        .replace("?", address)));
        transitionAsAdmin(middle, "paid");

        JsonNode page = listOrders("?limit=2");
        JsonNode nextPage =
                listOrders("?limit=1&cursor=" + page.get("next_cursor").asString());

        assertThat(page.findValuesAsString("id")).containsExactly(newest, middle);
        assertThat(page.toString()).contains("\"email\":\"bo@example.com\",\"shipping_address\":" + address);
        assertThat(nextPage.findValuesAsString("id")).containsExactly(oldest);
        assertThat(nextPage.get("next_cursor").isNull()).isTrue();
        assertThat(listOrders("?status=paid").findValuesAsString("id")).containsExactly(middle);
        assertThat(listOrders("?status=lost").get("code").asString()).isEqualTo("bad_query");
        assertThat(FIRST.get("/orders/" + newest).body()).contains(newest).doesNotContain("bo@", "Rue");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1-1-1-1-1", "00000000-0000-4000-8000-000000000000"})
    void returns404ForUnknownOrder(String id) {
        assertThat(FIRST.get("/orders/" + id).getStatusAndCode()).isEqualTo("404 order_not_found");
        assertThat(transitionAsAdmin(id, "paid").getStatusAndCode()).isEqualTo("404 order_not_found");
    }

    private static TestResponse transitionAsAdmin(String id, String action) {
        return SECOND.sendAsAdmin("POST", "/admin/orders/" + id + "/" + action, "");
    }

    private static JsonNode listOrders(String query) {
        return FIRST.sendAsAdmin("GET", "/admin/orders" + query, "").parseJson();
    }

    private static String getOrderStatus(TestResponse response) {
        return response.parseJson().get("status").asString();
    }
}
