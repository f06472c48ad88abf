package dev.storefront.api.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.InBothModes;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@InBothModes
class ListingTest {
    private static TestShop shop;
    private static TestInstance api;

    @Parameter
    boolean fastPath;

    @BeforeParameterizedClassInvocation
    static void startShop(boolean fastPath) {
        shop = TestShop.empty().withFastPath(fastPath);
        api = shop.start();
        TestResponse report = api.sendAsAdmin("POST", "/admin/catalog/import", """
                sku,name,price,handle,category,popularity
                A,Tee,2,tee,tops,0
                B,Tee,1,tee,tops,5
                C,Cap,2,cap,hats,5
                D,Tee,2,tee,tops,9
                E,Tee,1,tee,sale,0
                """);
        assertThat(report.status()).isEqualTo(200);
    }

    @AfterParameterizedClassInvocation
    static void stopShop() throws Exception {
        shop.close();
    }

    @ParameterizedTest
    @CsvSource({
        "sort=price, BEACD",
        "sort=-price, ACDBE",
        "sort=popular, DBCAE",
        "sort=-price&category=tops, ADB",
        "handle=tee, ABDE",
        "handle=tee&category=tops&sort=popular, DBA",
        "handle=none, ''",
        "handle=&sort=, ABCDE"
    })
    void returnsEachProductOnceWhenFollowingCursors(String query, String expectedSkus) {
        List<String> actualSkus = new ArrayList<>();
        String cursor = "";
        while (cursor != null && actualSkus.size() < 10) {
            JsonNode page =
                    api.get("/products?limit=2&" + query + "&cursor=" + cursor).parseJson();
            page.get("products")
                    .forEach(product -> actualSkus.add(product.get("sku").asString()));
            cursor = page.get("next_cursor").stringValue(null);
        }
        assertThat(String.join("", actualSkus)).isEqualTo(expectedSkus);
    }

    @Test
    void rejectsCursorOfAnotherSortOrder() {
        String cursor = api.get("/products?limit=1&sort=price")
                .parseJson()
                .get("next_cursor")
                .asString();

        for (String query :
                List.of("sort=popular&cursor=" + cursor, "sort=price&cursor=3", "sort=name", "handle=%00")) {
            assertThat(api.get("/products?" + query).getStatusAndCode()).isEqualTo("400 bad_query");
        }
    }
}
