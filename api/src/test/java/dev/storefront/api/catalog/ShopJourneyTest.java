package dev.storefront.api.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.InBothModes;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import tools.jackson.databind.JsonNode;

@InBothModes
class ShopJourneyTest {
    private static final String TAX_RATES = "UK=20,CH=8.1";

    @Parameter
    boolean fastPath;

    @Test
    void sellsImportedProductAndPreservesOrderAcrossRestart() throws Exception {
        try (TestShop shop = TestShop.empty().withFastPath(fastPath)) {
            TestInstance api = shop.start("TAX_RATES", TAX_RATES, "PRICES_INCLUDE_TAX", "false");
            assertThat(api.sendAsAdmin("POST", "/admin/catalog/import", CatalogApiFixture.readFixture("shopify"))
                            .status())
                    .isEqualTo(200);

            JsonNode smock = api.get("/search?q=FISHER+nav").parseJson().at("/results/0");
            assertThat(smock.get("name").asString()).isEqualTo("Fisher's Smock - Navy / S");
            String cart = "\"items\":[{\"sku\":" + smock.get("sku") + ",\"qty\":3}],\"region\":\"CH\"";

            JsonNode quote = api.post("/cart/checkout", "{" + cart + "}").parseJson();
            assertThat(quote.get("total_cents").asLong()).isEqualTo(26_700 + 2_163);

            TestResponse placed = api.post(
                    "/orders",
                    "{" + cart + ",\"email\":\"ada@example.com\",\"expected_total_cents\":" + quote.get("total_cents")
                            + "}",
                    "Idempotency-Key",
                    "first");
            assertThat(placed.status()).isEqualTo(201);
            api.sendAsAdmin("PATCH", "/admin/products/" + smock.get("id"), "{\"price_cents\":7900}");

            api.close();
            api = shop.start("TAX_RATES", TAX_RATES);

            String order = "/orders/" + placed.parseJson().get("id").asString();
            assertThat(api.get(order).body()).isEqualTo(placed.body());
            String product = "/products/" + smock.get("id");
            assertThat(api.get(product).parseJson().get("price_cents").asLong()).isEqualTo(7900);
            assertThat(api.get(product + "/stock").parseJson().get("available").asLong())
                    .isEqualTo(1);
            assertThat(api.sendAsAdmin("POST", "/admin" + order + "/paid", "").body())
                    .contains("\"status\":\"paid\"");
        }
    }
}
