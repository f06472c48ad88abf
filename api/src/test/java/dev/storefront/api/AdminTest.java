package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@InBothModes
class AdminTest {
    static final String DEFAULT_PRICING_JSON =
            ",\"tax_class\":\"\",\"visibility\":\"visible\",\"sale_price_cents\":null,"
                    + "\"sale_starts_at\":null,\"sale_ends_at\":null,\"current_price_cents\":";

    private static TestShop shop;
    private static TestInstance api;

    @Parameter
    boolean fastPath;

    @BeforeParameterizedClassInvocation
    static void startShop(boolean fastPath) {
        shop = TestShop.empty().withFastPath(fastPath);
        api = shop.start("CORS_ORIGINS", "https://shop.example, http://localhost:3000");
    }

    @AfterParameterizedClassInvocation
    static void stopShop() throws Exception {
        shop.close();
    }

    @Test
    void createsProductWithDefaultsAndUpdatesIndividualFields() {
        TestResponse created =
                createProduct("\"sku\":\"MUG '1';--\",\"name\":\"Mug ☕\",\"image_url\":\"/m.png\",\"stock\":4");
        long id = created.parseJson().get("id").asLong();
        String jsonPrefix =
                "{\"id\":" + id + ",\"sku\":\"MUG '1';--\",\"handle\":\"\",\"name\":\"Mug ☕\",\"description\":\"\","
                        + "\"category\":\"\",";
        assertThat(created.status()).isEqualTo(201);
        assertThat(created.body())
                .isEqualTo(jsonPrefix + "\"price_cents\":100,\"image_url\":\"/m.png\",\"stock\":4,\"published\":true,"
                        + "\"featured\":false,\"taxable\":true,\"popularity\":0,\"backorder\":false"
                        + DEFAULT_PRICING_JSON + "100}");

        String path = "/admin/products/" + id;
        assertThat(api.sendAsAdmin(
                                "PATCH",
                                path,
                                "{\"price_cents\":5,\"image_url\":\"\",\"stock\":null,\"featured\":true}")
                        .body())
                .isEqualTo(jsonPrefix + "\"price_cents\":5,\"image_url\":null,\"stock\":4,\"published\":true,"
                        + "\"featured\":true,\"taxable\":true,\"popularity\":0,\"backorder\":false"
                        + DEFAULT_PRICING_JSON + "5}");
        assertThat(api.get(created.getHeader("location")).body())
                .isEqualTo(jsonPrefix + "\"price_cents\":5,\"image_url\":null}");
        assertThat(api.sendAsAdmin("PATCH", path, "{\"track_stock\":false,\"published\":false}")
                        .body())
                .contains("\"stock\":null");
        assertThat(api.get("/products/" + id).getStatusAndCode()).isEqualTo("404 product_not_found");
    }

    @Test
    void reportsAndDisablesBackorders() {
        TestResponse created = createProduct("\"sku\":\"LATE\",\"name\":\"a\",\"stock\":1,\"backorder\":true");
        String path = "/admin" + created.getHeader("location");
        String order = "{\"items\":[{\"sku\":\"LATE\",\"qty\":2}],\"email\":\"ada@example.com\"}";
        assertThat(formatStock(created)).isEqualTo("1 true");
        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{\"stock\":0}"))).isEqualTo("0 true");
        assertThat(api.post("/orders", order, "Idempotency-Key", "1").status()).isEqualTo(201);
        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{}"))).isEqualTo("-2 true");
        String backordered = api.sendAsAdmin("PATCH", path, "{}").body();
        assertThat(api.sendAsAdmin("PATCH", path, backordered).body()).isEqualTo(backordered);

        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{\"backorder\":false}")))
                .isEqualTo("0 false");
        assertThat(api.post("/orders", order, "Idempotency-Key", "2").getStatusAndCode())
                .isEqualTo("409 out_of_stock");

        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{\"stock\":3,\"backorder\":true}")))
                .isEqualTo("3 true");
        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{\"track_stock\":false}")))
                .isEqualTo("null false");
        assertThat(formatStock(api.sendAsAdmin("PATCH", path, "{\"backorder\":true}")))
                .isEqualTo("null false");
    }

    private static String formatStock(TestResponse response) {
        return response.parseJson().get("stock") + " " + response.parseJson().get("backorder");
    }

    @Test
    void createsHiddenProductThatIsReadableButNotListed() {
        TestResponse created = createProduct(
                "\"sku\":\"HIDDEN\",\"name\":\"a\",\"visibility\":\"hidden\",\"tax_class\":\"zero-rate\",\"sale_price_cents\":60");

        assertThat(created.body()).contains("\"tax_class\":\"zero-rate\",\"visibility\":\"hidden\"");
        assertThat(api.get(created.getHeader("location")).body()).contains("\"price_cents\":60");
        assertThat(api.get("/products?limit=100").body()).doesNotContain("HIDDEN");
    }

    @ParameterizedTest
    @CsvSource({"sku, 2000", "handle, 2000", "category, 2000", "name, 4000", "image_url, 8000"})
    void appliesSameByteLimitAsImport(String field, int maxBytes) {
        String sku = "LIMIT-" + field;
        String path = "/admin"
                + createProduct("\"sku\":\"" + sku + "\",\"name\":\"a\"").getHeader("location");
        String maxValue = "é".repeat(maxBytes / 2);

        for (String value : new String[] {maxValue + "x", maxValue}) {
            boolean valid = value.equals(maxValue);
            String csv = field.equals("sku")
                    ? "sku,name,price\n" + value + ",a,1\n"
                    : "sku," + field + "\n" + sku + "," + value + "\n";
            assertThat(api.sendAsAdmin("POST", "/admin/catalog/import?dry_run=true", csv)
                            .status())
                    .isEqualTo(valid ? 200 : 422);
            assertThat(api.sendAsAdmin("PATCH", path, "{\"" + field + "\":\"" + value + "\"}")
                            .status())
                    .isEqualTo(valid ? 200 : 400);
        }
    }

    @Test
    void rejectsDuplicateSku() {
        createProduct("\"sku\":\"TAKEN\",\"name\":\"a\"");
        String otherLocation = createProduct("\"sku\":\"FREE\",\"name\":\"b\"").getHeader("location");
        assertThat(createProduct("\"sku\":\"TAKEN\",\"name\":\"c\"").getStatusAndCode())
                .isEqualTo("409 duplicate_sku");
        assertThat(api.sendAsAdmin("PATCH", "/admin" + otherLocation, "{\"sku\":\"TAKEN\"}")
                        .getStatusAndCode())
                .isEqualTo("409 duplicate_sku");
    }

    @Test
    void createsProductAfterSqlInsertsWithExplicitIds() {
        shop.executeSql("insert into products (id, sku, name, price_cents) select i, 'SQL-' || i, 'n', 1 from"
                + " (select nextval('products_id_seq') n) last, generate_series(n + 1, n + 50) i");
        assertThat(createProduct("\"sku\":\"AFTER\",\"name\":\"a\"").status()).isEqualTo(201);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST  | /admin/products        | {"sku":"A","name":"a"}       | 400 invalid_product   | price_cents
            PATCH | /admin/products/1      | {"price_cents":1000000001}   | 400 invalid_product   | 1000000001
            PATCH | /admin/products/1      | {"id":2}                     | 400 invalid_product   | id cannot be changed
            PATCH | /admin/products/1      | {"visibility":"none"}        | 400 invalid_product   | hidden
            PATCH | /admin/products/1      | {"tax_class":"luxury"}       | 400 invalid_product   | TAX_RATES
            PATCH | /admin/products/1      | {"stock":-1}                 | 400 invalid_product   | stock
            PATCH | /admin/products/1      | {"name":""}                  | 400 invalid_product   | name
            PATCH | /admin/products/1      | {"description":"\\u0000"}    | 400 invalid_product   | description
            PATCH | /admin/products/1      | {"name":"\\udc00"}           | 400 invalid_product   | name
            PATCH | /admin/products/1      | {"published":"true"}         | 400 bad_json          | published
            PATCH | /admin/products/1      | {"published":1}              | 400 bad_json          | published
            PATCH | /admin/products/x      | {}                           | 400 bad_id            | x
            PATCH | /admin/products/999999 | {}                           | 404 product_not_found | 999999
            PUT   | /admin/banner          | {}                           | 400 invalid_product   | text
            POST  | /admin/banner          | {}                           | 405 method_not_allowed | PUT
            """)
    void rejectsInvalidEditNamingFieldOrValue(
            String method, String path, String body, String expectedError, String expectedInDetail) {
        TestResponse response = api.sendAsAdmin(method, path, body);
        assertThat(response.getStatusAndCode()).isEqualTo(expectedError);
        assertThat(response.parseJson().get("detail").asString()).contains(expectedInDetail);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Bearer", "Bearer token-for-test", "Bearer token-for-tests2", "Basic token-for-tests"})
    void requiresTokenForEveryAdminPath(String authorization) {
        for (String path : new String[] {"/admin", "/admin/metrics", "/admin/banner", "/admin/unknown"}) {
            TestResponse response = api.get(path, "Authorization", authorization);
            assertThat(response.getStatusAndCode()).isEqualTo("401 unauthorized");
            assertThat(response.getHeader("www-authenticate")).isEqualTo("Bearer");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/admin;x/metrics", "//admin/metrics", "/docs/../admin/metrics"})
    void returns404ForNonCanonicalAdminPath(String path) {
        assertThat(api.get(path).getStatusAndCode()).isEqualTo("404 not_found");
    }

    @Test
    void requiresTokenForPercentEncodedAdminPath() {
        assertThat(api.get("/%61dmin/metrics").getStatusAndCode()).isEqualTo("401 unauthorized");
    }

    @Test
    void rejectsEveryAdminRequestWhenTokenIsUnset() {
        try (TestInstance withoutToken = shop.start("ADMIN_TOKEN", "")) {
            assertThat(withoutToken.sendAsAdmin("GET", "/admin/metrics", "").status())
                    .isEqualTo(401);
            assertThat(withoutToken
                            .get("/admin/metrics", "Authorization", "Bearer ")
                            .status())
                    .isEqualTo(401);
        }
    }

    @Test
    void allowsOnlyConfiguredCorsOrigins() {
        String allowOriginHeader = "access-control-allow-origin";
        String origin = "https://shop.example";
        assertThat(api.get("/home", "Origin", origin).getHeader(allowOriginHeader))
                .isEqualTo(origin);
        assertThat(api.get("/admin/metrics", "Origin", origin).getHeader(allowOriginHeader))
                .isEqualTo(origin);
        assertThat(api.get("/docs", "Origin", origin).getHeader(allowOriginHeader))
                .isEqualTo(origin);
        assertThat(api.get("/home", "Origin", origin + ".test").getHeader(allowOriginHeader))
                .isNull();
        assertThat(TestShop.sharedDemo(fastPath).get("/home", "Origin", origin).getHeader(allowOriginHeader))
                .isNull();

        assertThat(api.get("/home", "Origin", origin).getHeader("access-control-expose-headers"))
                .contains("Location");
        TestResponse preflight = api.send("OPTIONS", "/admin/banner", BodyPublishers.noBody(), "Origin", origin);
        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.getHeader("access-control-allow-methods")).contains("PUT");
    }

    private static TestResponse createProduct(String fields) {
        return api.sendAsAdmin("POST", "/admin/products", "{\"price_cents\":100," + fields + "}");
    }
}
