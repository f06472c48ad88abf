package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@InBothModes
class CheckoutTest {
    private final boolean fastPath;
    private final TestInstance api;

    CheckoutTest(boolean fastPath) {
        this.fastPath = fastPath;
        api = TestShop.sharedDemo(fastPath);
    }

    @Test
    void mergesRepeatedSkuIntoFirstLine() {
        TestResponse quote = api.post("/cart/checkout", """
                {"region": "IE", "note": [{}], "items": [{"sku": "SKU-000007", "qty": 1},
                 {"sku": "SKU-000003", "qty": 2}, {"qty": 4, "sku": "SKU-000007"}]}""");
        assertThat(quote.body())
                .isEqualTo("{\"lines\":["
                        + "{\"sku\":\"SKU-000007\",\"qty\":5,\"unit_price_cents\":16030,\"line_total_cents\":80150},"
                        + "{\"sku\":\"SKU-000003\",\"qty\":2,\"unit_price_cents\":4155,\"line_total_cents\":8310}],"
                        + "\"subtotal_cents\":88460,\"tax_cents\":20346,\"total_cents\":108806,\"currency\":\"GBP\"}");
    }

    @Test
    void limitsCartTo500Items() {
        assertThat(api.post("/cart/checkout", buildCart(500)).parseJson().get("lines"))
                .hasSize(500);
        assertThat(api.post("/cart/checkout", buildCart(501)).getStatusAndCode())
                .isEqualTo("400 invalid_cart");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                  | bad_json     | ``
            ` `                                                 | bad_json     | JSON
            null                                                | bad_json     | null
            []                                                  | bad_json     | object
            {"items":[                                          | bad_json     | line 1
            {"items":[]} x                                      | bad_json     | JSON
            {"items":[]}{}                                      | bad_json     | JSON
            {"items":{}}                                        | bad_json     | items
            {"items":""}                                        | bad_json     | items
            {"items":[""]}                                      | bad_json     | items[0]
            {"items":[{"sku":"SKU-000001","qty":"2"}]}          | bad_json     | items[0].qty
            {"items":[{"sku":"SKU-000001","qty":""}]}           | bad_json     | items[0].qty
            {"items":[{"sku":"SKU-000001","qty":2.0}]}          | bad_json     | items[0].qty
            {"items":[{"sku":"A","qty":9223372036854775808}]}   | bad_json     | items[0].qty
            {"items":[{"sku":"A","qty":0},{"sku":1,"qty":1}]}   | bad_json     | items[1].sku
            {"items":[{"sku":"A","qty":1}],"region":true}       | bad_json     | region
            {"items":null}                                      | invalid_cart | 500
            {"items":[null]}                                    | invalid_cart | items[0]
            {"items":[{"sku":"A"}]}                             | invalid_cart | qty
            {"items":[{"sku":"","qty":1}]}                      | invalid_cart | sku
            {"items":[{"sku":"A\\u0000","qty":1}]}              | invalid_cart | sku
            {"items":[{"sku":"A","qty":4294967297}]}            | invalid_cart | 4294967297
            {"items":[{"sku":"A","qty":10000},{"sku":"A","qty":1}]} | invalid_cart | 10001
            {"items":[{"sku":"sku-000001","qty":1}],"region":"XX"}  | unknown_sku  | sku-000001
            {"items":[{"sku":"\\ud800","qty":1}]}               | unknown_sku  | sku
            {"items":[{"sku":"a\\"},'\\\\","qty":1}]}           | unknown_sku  | sku
            {"items":[{"sku":"SKU-000001","qty":1}],"region":""}    | bad_region   | region
            {"items":[{"sku":"SKU-000001","qty":1}],"region":"uk"}  | bad_region   | uk
            """)
    void rejectsInvalidCartNamingFieldOrValue(String body, String code, String expectedInDetail) {
        TestResponse response = api.post("/cart/checkout", body);
        assertThat(response.getStatusAndCode()).isEqualTo("400 " + code);
        assertThat(response.parseJson().get("detail").asString())
                .isNotBlank()
                .containsIgnoringCase(expectedInDetail)
                .doesNotContain("java");
    }

    @Test
    void roundsTaxHalfUpOnceOverTaxableLines() throws Exception {
        try (TestShop shop = TestShop.empty().withFastPath(fastPath)) {
            shop.executeSql("insert into products (sku, name, price_cents, taxable, published) values"
                    + " ('A', 'a', 250, true, true), ('B', 'b', 250, true, true), ('C', 'c', 999, false, true),"
                    + " ('D', 'd', 1, true, false)");
            TestInstance swissShop = shop.start("TAX_RATES", "CH=8.1", "DEFAULT_REGION", "CH", "CURRENCY", "CHF");
            assertThat(swissShop.post("/cart/checkout", """
                            {"items":[{"sku":"A","qty":1},{"sku":"B","qty":1},{"sku":"C","qty":1}]}""").body())
                    .endsWith("\"subtotal_cents\":1499,\"tax_cents\":41,\"total_cents\":1540,\"currency\":\"CHF\"}");
            assertThat(swissShop
                            .post("/cart/checkout", "{\"items\":[{\"sku\":\"D\",\"qty\":1}]}")
                            .getStatusAndCode())
                    .isEqualTo("400 unknown_sku");
            assertThat(swissShop
                            .post("/cart/checkout", "{\"items\":[{\"sku\":\"A\",\"qty\":1}],\"region\":\"UK\"}")
                            .getStatusAndCode())
                    .isEqualTo("400 bad_region");
        }
    }

    private static String buildCart(int itemCount) {
        return IntStream.rangeClosed(1, itemCount)
                .mapToObj("{\"sku\":\"SKU-%06d\",\"qty\":1}"::formatted)
                .collect(Collectors.joining(",", "{\"items\":[", "]}"));
    }
}
