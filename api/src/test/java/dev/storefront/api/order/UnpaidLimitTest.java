package dev.storefront.api.order;

import static dev.storefront.api.order.OrderApiFixture.getOrderId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.CapturedLog;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestShop;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnpaidLimitTest extends SingleProductShopFixture {
    private static final String FORWARDED_FOR = "X-Forwarded-For";

    @BeforeEach
    void resetOrders() {
        shop.executeSql("delete from orders; delete from stock; insert into stock values (1, 1000)");
    }

    @Test
    void limitsEmailTo200UnitsForOneHourByDefault() {
        String id = getOrderId(placeOrder(api, "ada", 200));

        assertThat(placeOrder(api, "ADA", 1, FORWARDED_FOR, "192.0.2.1").getStatusAndCode())
                .isEqualTo("429 unpaid_limit");
        assertThat(placeOrder(api, "bo", 1001).getStatusAndCode()).isEqualTo("409 out_of_stock");
        // The loopback peer is a trusted proxy that states no address.
        assertThat(placeOrder(api, "bo", 200).status()).isEqualTo(201);
        assertThat(shop.executeSql("select available from stock")).isEqualTo("600");
        assertThat(shop.executeSql("select max(expires_at - placed_at) from orders"))
                .isEqualTo("01:00:00");

        api.sendAsAdmin("POST", "/admin/orders/" + id + "/paid", "");
        assertThat(placeOrder(api, "ada", 200).status()).isEqualTo(201);
    }

    @Test
    void limitsClientAddressWithoutLoggingIt() {
        try (CapturedLog log = new CapturedLog()) {
            assertThat(placeOrder(api, "ada", 150, FORWARDED_FOR, "192.0.2.1").status())
                    .isEqualTo(201);

            assertThat(placeOrder(api, "bo", 51, FORWARDED_FOR, "198.51.100.7, 192.0.2.1")
                            .getStatusAndCode())
                    .isEqualTo("429 unpaid_limit");
            assertThat(placeOrder(api, "bo", 51, FORWARDED_FOR, "192.0.2.2").status())
                    .isEqualTo(201);
            assertThat(log.getText()).doesNotContain("192.0.2", "@example.com");
        }
    }

    @Test
    void exemptsOnlyValidAdminToken() {
        assertThat(placeOrder(api, "ada", 300, "Authorization", "Bearer other").status())
                .isEqualTo(429);
        assertThat(placeOrder(api, "ada", 300, "Authorization", "Bearer " + TestShop.ADMIN_TOKEN)
                        .status())
                .isEqualTo(201);
        assertThat(placeOrder(api, "ada", 200).status()).isEqualTo(201);
    }

    @Test
    void exemptsDemoAndLimitOfZero() {
        OrderApiFixture.resetShop(1000);
        assertThat(placeOrder(OrderApiFixture.FIRST, "ada", 300).status()).isEqualTo(201);
        try (TestInstance unlimited = shop.start("UNPAID_UNIT_LIMIT", "0")) {
            assertThat(placeOrder(unlimited, "ada", 300).status()).isEqualTo(201);
        }
    }

    @Test
    void ignoresForwardedAddressFromUntrustedPeer() {
        try (TestInstance direct = shop.start("TRUSTED_PROXIES", "none", "UNPAID_UNIT_LIMIT", "5")) {
            assertThat(placeOrder(direct, "ada", 5, FORWARDED_FOR, "192.0.2.1").status())
                    .isEqualTo(201);
            assertThat(placeOrder(direct, "bo", 1, FORWARDED_FOR, "192.0.2.2").status())
                    .isEqualTo(429);
        }
    }
}
