package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@InBothModes
class BrowsingTest {
    private static final String PRODUCT_7_JSON = "{\"id\":7,\"sku\":\"SKU-000007\",\"handle\":\"product-7\","
            + "\"name\":\"Premium Oak Vase\",\"description\":\"Premium Oak Vase from our home range.\","
            + "\"category\":\"home\",\"price_cents\":16030,\"image_url\":null}";

    private final TestInstance api;

    BrowsingTest(boolean fastPath) {
        api = TestShop.sharedDemo(fastPath);
    }

    @Test
    void returnsSameProductBytesFromPostgresAndCache() {
        assertThat(api.get("/products/7").body()).isEqualTo(PRODUCT_7_JSON);
        assertThat(api.get("/products/007?ignored=1").body()).isEqualTo(PRODUCT_7_JSON);
        assertThat(api.get("/products/7").getHeader("content-type")).isEqualTo("application/json");
    }

    @Test
    void returnsLastIdAsNextCursor() {
        assertThat(api.get("/products?cursor=6&limit=1&category=").body())
                .isEqualTo("{\"products\":[" + PRODUCT_7_JSON + "],\"next_cursor\":\"7\"}");
        assertThat(api.get("/products").parseJson().get("products")).hasSize(20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"category=Toys", "cursor=10000", "cursor=9223372036854775807", "category=a;b'%22"})
    void returnsNoCursorForEmptyList(String query) {
        assertThat(api.get("/products?" + query).body()).isEqualTo("{\"products\":[],\"next_cursor\":null}");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 100})
    void returnsEachProductOnceWhenPagingCategory(int limit) {
        List<Long> actualIds = new ArrayList<>();
        String cursor = "9000";
        while (cursor != null) {
            JsonNode page = api.get("/products?category=toys&limit=" + limit + "&cursor=" + cursor)
                    .parseJson();
            assertThat(page.get("products")).isNotEmpty();
            page.get("products")
                    .forEach(product -> actualIds.add(product.get("id").asLong()));
            cursor = page.get("next_cursor").stringValue(null);
        }
        assertThat(actualIds)
                .isEqualTo(LongStream.rangeClosed(9001, 10_000)
                        .filter(id -> id % 16 / 4 == 2)
                        .boxed()
                        .toList());
    }

    @Test
    void mapsUpstreamHitsAndTrimsQuery() {
        TestResponse response = api.get("/search?q=%09+Oak%20%20blanket+");
        assertThat(response.body())
                .startsWith("{\"query\":\"Oak  blanket\",\"results\":[{\"id\":7190,\"sku\":\"SKU-007190\","
                        + "\"name\":\"Compact Oak Blanket\",\"price_cents\":9934},");
        assertThat(response.parseJson().get("results")).hasSize(20);
    }

    @Test
    void escapesOnlyQuotesAndBackslashesInQuery() {
        assertThat(api.get("/search?q=%F0%9F%9B%92%3C/%C3%A9%22%5C%26").body())
                .isEqualTo("{\"query\":\"🛒</é\\\"\\\\&\",\"results\":[]}");
    }

    @Test
    void measuresQueryLengthInCodePoints() {
        assertThat(api.get("/search?q=" + "%F0%9F%9B%92".repeat(200)).status()).isEqualTo(200);
        assertThat(api.get("/search?q=" + "a".repeat(201)).getStatusAndCode()).isEqualTo("400 bad_query");
    }

    @Test
    void combinesThreeSourcesInHomePage() {
        JsonNode home = api.get("/home").parseJson();
        assertThat(home.propertyNames()).containsExactly("featured", "top_products", "banner");
        assertThat(home.get("featured"))
                .hasSize(20)
                .allMatch(result -> result.get("id").asLong() % 100 == 1);
        assertThat(home.get("top_products")).hasSize(10);
        assertThat(home.at("/top_products/0/id").asLong()).isEqualTo(9749);
        assertThat(home.get("banner").asString()).isEqualTo("Free delivery on orders over £50");
    }

    @ParameterizedTest
    @CsvSource({
        "/products/0, 400 bad_id, '0'",
        "/products/-1, 400 bad_id, -1",
        "/products/+1, 400 bad_id, +1",
        "/products/%D9%A1, 400 bad_id, id",
        "/products/9223372036854775808, 400 bad_id, 9223372036854775808",
        "/products/9223372036854775807, 404 product_not_found, 9223372036854775807",
        "/products/, 404 not_found, /products/",
        "/products/1/, 404 not_found, /products/1/",
        "/products?limit=0, 400 bad_query, limit",
        "/products?limit=101, 400 bad_query, 101",
        "/products?cursor=x, 400 bad_query, cursor",
        "/products?category=%00, 400 bad_query, category",
        "/search, 400 bad_query, 200",
        "/search?q=+++, 400 bad_query, 200",
        "/search?q=a%7Fb, 400 bad_query, q",
        "/cart/checkout, 405 method_not_allowed, POST"
    })
    void rejectsInvalidRequestNamingParameterOrValue(String path, String expectedError, String expectedInDetail) {
        TestResponse response = api.get(path);
        assertThat(response.getStatusAndCode()).isEqualTo(expectedError);
        assertThat(response.getHeader("content-type")).isEqualTo("application/problem+json");
        assertThat(response.parseJson().propertyNames()).containsExactly("title", "status", "detail", "code");
        assertThat(response.parseJson().get("detail").asString()).contains(expectedInDetail);
    }

    @Test
    void returns304ForMatchingEtag() {
        String etag = api.get("/products/7").getHeader("etag");
        TestResponse unchanged = api.get("/products/7", "If-None-Match", "\"other\", W/" + etag);
        assertThat(unchanged.status()).isEqualTo(304);
        assertThat(unchanged.getHeader("etag")).isEqualTo(etag);
        assertThat(api.get("/products/8", "If-None-Match", etag).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/products/7", "/products", "/home", "/search?q=oak", "/docs", "/products/0"})
    void returnsGetHeadersWithoutBodyForHead(String path) {
        TestResponse head = api.send("HEAD", path, BodyPublishers.noBody());
        TestResponse get = api.get(path);
        assertThat(head.status()).isEqualTo(get.status());
        assertThat(head.getHeader("content-type")).isNotNull().isEqualTo(get.getHeader("content-type"));
        assertThat(head.getHeader("content-length")).isEqualTo(get.getHeader("content-length"));
        if (get.getHeader("transfer-encoding") == null) {
            assertThat(head.getHeader("content-length")).isNotNull();
        }
        assertThat(head.body()).isEmpty();
    }
}
