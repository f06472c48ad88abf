package dev.storefront.api.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SaleTest {
    private static final String INSERT_PRODUCTS = """
            insert into products (id, sku, name, price_cents, popularity, featured)
            values (1, 'COAT', 'Coat', 7800, 1, true), (2, 'HAT', 'Hat', 6000, 0, false)""";

    @AutoClose
    private static final TestShop SHOP = TestShop.empty();

    private static final TestInstance API = SHOP.start();

    @BeforeEach
    void resetCatalog() {
        SHOP.executeSql("delete from products; " + INSERT_PRODUCTS);
        waitUntilPriceIs(API, 7800);
    }

    @Test
    void saleKeepsRegularPriceAndCanBeCleared() {
        TestResponse onSale =
                patchProduct("{\"sale_price_cents\":5000,\"sale_ends_at\":\"2999-01-01T01:00:00+01:00\"}");
        assertThat(onSale.body())
                .contains("\"price_cents\":7800")
                .endsWith("\"sale_price_cents\":5000,\"sale_starts_at\":null,\"sale_ends_at\":\"2999-01-01T00:00:00Z\","
                        + "\"current_price_cents\":5000}");
        assertThat(getCustomerPrices(API)).containsOnly(5000L);
        assertThat(getCheapestSku(API)).isEqualTo("COAT");

        assertThat(patchProduct(onSale.body()).body()).isEqualTo(onSale.body());
        assertThat(patchProduct("{\"sale_starts_at\":\"2998-01-01T00:00:00Z\"}").body())
                .endsWith(":7800}");
        assertThat(patchProduct("{\"sale_starts_at\":\"\",\"sale_price_cents\":null}")
                        .body())
                .isEqualTo(onSale.body());

        assertThat(patchProduct("{\"clear_sale\":true}").body())
                .endsWith(
                        "\"sale_price_cents\":null,\"sale_starts_at\":null,\"sale_ends_at\":null,\"current_price_cents\":7800}");
        assertThat(getCustomerPrices(API)).containsOnly(7800L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"sale_price_cents":-1}                      | sale_price_cents is -1
            {"sale_price_cents":7801}                    | at most price_cents, 7800
            {"sale_price_cents":50,"price_cents":40}     | at most price_cents, 40
            {"sale_starts_at":"2027-01-01"}              | with an offset
            {"sale_starts_at":"+999999-01-01T00:00:00Z"} | year from 1 to 9999
            {"sale_starts_at":"2999-01-01T00:00:00Z"}    | after sale_starts_at
            {"clear_sale":true,"sale_price_cents":1}     | clear_sale
            {"current_price_cents":60}                   | read-only
            """)
    void rejectsInvalidSale(String body, String expectedInDetail) {
        patchProduct("{\"sale_ends_at\":\"2999-01-01T00:00:00Z\"}");

        TestResponse response = patchProduct(body);

        assertThat(response.getStatusAndCode()).isEqualTo("400 invalid_product");
        assertThat(response.parseJson().get("detail").asString()).contains(expectedInDetail);
    }

    @ParameterizedTest
    @CsvSource({"sale_starts_at, 7800, 5000, COAT", "sale_ends_at, 5000, 7800, HAT"})
    void replacesCachedPriceWhenSaleDateIsDue(String dateColumn, long oldCents, long newCents, String cheapestSku) {
        SHOP.executeSql("update products set sale_price_cents = 5000, " + dateColumn + " = '2999-01-01' where id = 1");
        waitUntilPriceIs(API, oldCents);

        makeSaleDateDue(SHOP, dateColumn);

        waitUntilPriceIs(API, newCents);
        await().until(() -> getCheapestSku(API).equals(cheapestSku));
    }

    @Test
    void appliesSaleThatStartedDuringDowntimeBeforeReady() throws Exception {
        try (TestShop shop = TestShop.empty()) {
            shop.executeSql(INSERT_PRODUCTS
                    + "; update products set sale_price_cents = 5000, sale_starts_at = '2999-01-01' where id = 1");
            try (TestInstance stopped = shop.start()) {
                assertThat(getCustomerPrices(stopped)).containsOnly(7800L);
            }
            makeSaleDateDue(shop, "sale_starts_at");

            TestInstance restarted = shop.start();

            assertThat(getCheapestSku(restarted)).isEqualTo("COAT");
            assertThat(getCustomerPrices(restarted)).containsOnly(5000L);
        }
    }

    /** Simulates the passage of time: the date becomes due without a change feed entry and without repricing. */
    private static void makeSaleDateDue(TestShop shop, String dateColumn) {
        shop.executeSql("""
                begin;
                alter table products disable trigger note_update, disable trigger reprice_on_update;
                update products set %s = now() where id = 1;
                alter table products enable always trigger note_update, enable always trigger reprice_on_update;
                commit""".formatted(dateColumn));
    }

    private static void waitUntilPriceIs(TestInstance api, long expectedCents) {
        await().untilAsserted(() -> assertThat(getCustomerPrices(api)).containsOnly(expectedCents));
    }

    private static List<Long> getCustomerPrices(TestInstance api) {
        return List.of(
                        api.get("/products/1").parseJson().at("/price_cents"),
                        api.get("/products").parseJson().at("/products/0/price_cents"),
                        api.get("/home").parseJson().at("/top_products/0/price_cents"),
                        api.get("/search?q=coat").parseJson().at("/results/0/price_cents"),
                        api.post("/cart/checkout", "{\"items\":[{\"sku\":\"COAT\",\"qty\":1}]}")
                                .parseJson()
                                .at("/subtotal_cents"))
                .stream()
                .map(price -> price.asLong(-1))
                .toList();
    }

    private static String getCheapestSku(TestInstance api) {
        return api.get("/products?sort=price").parseJson().at("/products/0/sku").asString();
    }

    private static TestResponse patchProduct(String body) {
        return API.sendAsAdmin("PATCH", "/admin/products/1", body);
    }
}
