package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.web.WebExtensions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;

/** Admin routes reject input that they would otherwise ignore. */
class AdminInputTest {
    @AutoClose
    private static final TestShop SHOP = TestShop.empty();

    private static final TestInstance API = SHOP.start();

    @Test
    void everyAdminRouteRejectsUnknownParameterAndField() {
        List<String[]> routes = API
                .context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(mapping -> mapping.getPatternsCondition().getPatterns().stream()
                        .filter(pattern -> pattern.getPatternString().startsWith("/admin/"))
                        .flatMap(pattern -> mapping.getMethodsCondition().getMethods().stream()
                                .map(method -> new String[] {
                                    method.name(), pattern.getPatternString().replaceAll("\\{.*?}", "1")
                                })))
                .toList();

        assertThat(routes).hasSizeGreaterThanOrEqualTo(9).allSatisfy(route -> {
            assertError(API.sendAsAdmin(route[0], route[1] + "?typo=1", "{}"), "400 bad_query", "'typo'");
            if (!route[1].equals("/admin/catalog/import")) {
                assertError(API.sendAsAdmin(route[0], route[1], "{\"typo\":1}"), "400 bad_json", "'typo'");
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PATCH | /admin/products/1         | {"price":60}          | 400 bad_json  | nearest valid name is 'price_cents'
            PATCH | /admin/products/1         | {"priceCents":60}     | 400 bad_json  | nearest valid name is 'price_cents'
            PATCH | /admin/products/1         | {"sale_price":null}   | 400 bad_json  | nearest valid name is 'sale_price_cents'
            POST  | /admin/products           | {"sku":"A","nmae":""} | 400 bad_json  | nearest valid name is 'name'
            PUT   | /admin/banner             | {"text":"","txt":""}  | 400 bad_json  | nearest valid name is 'text'
            GET   | /admin/orders?Status=paid | ``                    | 400 bad_query | nearest valid name is 'status'
            GET   | /admin/orders?limt        | ``                    | 400 bad_query | nearest valid name is 'limit'
            GET   | /admin/metrics?format=x   | ``                    | 400 bad_query | accepts no query parameter
            """)
    void namesNearestValidName(String method, String path, String body, String expectedError, String expectedInDetail) {
        assertError(API.sendAsAdmin(method, path, body), expectedError, expectedInDetail);
    }

    @Test
    void dryRunWithoutValueDoesNotCommit() {
        TestResponse response =
                API.sendAsAdmin("POST", "/admin/catalog/import?dry_run", "sku,name,price\nA,Mug,9.00\n");

        assertError(response, "400 bad_query", "dry_run");
        assertThat(SHOP.executeSql("select count(*) from products")).isEqualTo("0");
    }

    @Test
    void misspelledDryRunDoesNotCommit() {
        TestResponse response =
                API.sendAsAdmin("POST", "/admin/catalog/import?dry-run=true", "sku,name,price\nA,Mug,9.00\n");

        assertError(response, "400 bad_query", "nearest valid name is 'dry_run'");
        assertThat(SHOP.executeSql("select count(*) from products")).isEqualTo("0");
    }

    @Test
    void authenticatesBeforeValidating() {
        assertThat(API.get("/admin/orders?typo=1").getStatusAndCode()).isEqualTo("401 unauthorized");
    }

    @Test
    void customerRoutesIgnoreUnknownInputAndKeepFastPath() {
        String order = "{\"typo\":1,\"items\":[{\"sku\":\"NONE\",\"qty\":1,\"typo\":1}],\"email\":\"ada@example.com\"}";

        assertThat(API.get("/products?typo=1").status()).isEqualTo(200);
        assertThat(API.post("/orders?typo=1", order, "Idempotency-Key", "1").getStatusAndCode())
                .isEqualTo("400 unknown_sku");
        assertThat(WebExtensions.findNames(API.context())).isEmpty();
    }

    private static void assertError(TestResponse response, String expectedError, String expectedInDetail) {
        assertThat(response.getStatusAndCode()).isEqualTo(expectedError);
        assertThat(response.parseJson().get("detail").asString()).contains(expectedInDetail);
    }
}
