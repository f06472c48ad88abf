package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A shop that release 0.1.0 stored works unchanged after migration. The fixtures' README describes the data. */
@InBothModes
class UpgradeTest {
    @Parameter
    boolean fastPath;

    private TestShop shop;
    private TestInstance api;

    @BeforeEach
    void upgradeShop() throws IOException {
        shop = TestShop.upgradedFrom("4", readFixture("shop.sql")).withFastPath(fastPath);
        // ORDER_HOLD also sets the interval of the expiration job. Stored orders keep their own expires_at.
        api = shop.start("ORDER_HOLD", "1s");
    }

    @AfterEach
    void closeShop() throws Exception {
        shop.close();
    }

    @Test
    void returnsRecordedResponsesToReadsRetriesAndWrites() throws IOException {
        assertThat(readExchanges("reads.jsonl")).hasSize(53).allSatisfy(this::assertRecordedResponse);
        assertThat(shop.executeSql("select count(*) from orders")).isEqualTo("7");
        assertThat(queryStock()).isEqualTo("MUG=32 TEE-S=7 TEE-É=-2 LAMP=0 DRAFT=3");

        assertThat(readExchanges("writes.jsonl")).hasSize(9).allSatisfy(this::assertRecordedResponse);
    }

    @Test
    void adjustsStockWhenStoredOrdersChangeStatus() {
        assertThat(transitionOrder("expired-sold-out", "paid").getStatusAndCode())
                .isEqualTo("409 out_of_stock");
        assertTransition("placed-absent", "paid", "MUG=32 TEE-S=7 TEE-É=-2 LAMP=0 DRAFT=3");
        assertTransition("cancelled", "cancel", "MUG=32 TEE-S=7 TEE-É=-2 LAMP=0 DRAFT=3");
        assertTransition("expired", "paid", "MUG=28 TEE-S=7 TEE-É=-2 LAMP=0 DRAFT=3");
        assertTransition("paid", "cancel", "MUG=33 TEE-S=7 TEE-É=-2 LAMP=1 DRAFT=3");
        assertTransition("expired-sold-out", "paid", "MUG=33 TEE-S=7 TEE-É=-2 LAMP=0 DRAFT=3");
        assertTransition("placed-object", "cancel", "MUG=35 TEE-S=10 TEE-É=-2 LAMP=0 DRAFT=3");

        shop.executeSql("update orders set expires_at = now()");

        String unpaidOrderPath = "/orders/" + findOrderId("placed-string");
        await().untilAsserted(() -> assertThat(api.get(unpaidOrderPath).body()).contains("\"status\":\"expired\""));
        assertThat(queryStock()).isEqualTo("MUG=35 TEE-S=10 TEE-É=1 LAMP=0 DRAFT=3");
    }

    @Test
    void leavesRatesOfStoredOrdersUnknownAndCountsTheirUnpaidUnits() {
        assertThat(
                        shop.executeSql(
                                "select count(tax_rate) || ' ' || bool_or(prices_include_tax) from orders join order_lines on order_id = id"))
                .isEqualTo("0 false");
        // This email has 6 units in stored unpaid orders.
        String order = "{\"items\":[{\"sku\":\"00417\",\"qty\":%d}],\"email\":\"ada@example.com\"}";
        assertThat(api.post("/orders", order.formatted(195), "Idempotency-Key", "new")
                        .getStatusAndCode())
                .isEqualTo("429 unpaid_limit");
        assertThat(api.post("/orders", order.formatted(194), "Idempotency-Key", "new")
                        .status())
                .isEqualTo(201);
    }

    @Test
    void marksStoredProductsAsImportedWithUnknownValues() {
        assertThat(shop.executeSql("select count(*) from imported_rows where is_startup and sku is null"))
                .isEqualTo("6");

        String export = api.sendAsAdmin("GET", "/admin/catalog/export", "").body();
        assertThat(api.sendAsAdmin("POST", "/admin/catalog/import?stock=overwrite", export)
                        .body())
                .isEqualTo(
                        "{\"created\":0,\"updated\":0,\"unchanged\":6,\"warnings\":[],\"price_changes\":[],\"missing_products\":[]}");
    }

    @Test
    void correctsSearchTermsFromStoredProducts() {
        assertThat(api.get("/search?q=caffe+mugs").body()).contains("\"sku\":\"MUG\"");
    }

    /** A digest may gain a version prefix, but the hash of the same request must not change. */
    @Test
    void storesReleasedDigestForNewOrder() {
        TestResponse response = api.post("/orders", """
                {"items":[{"sku":"TEE-É","qty":3},{"sku":"00417","qty":2}],"email":"ada@example.com",
                 "shipping_address":"2 Straße, 東京"}""", "Idempotency-Key", "new");

        assertThat(response.status()).as(response.body()).isEqualTo(201);
        assertThat(shop.executeSql("select number || ' ' || request_digest from orders where idempotency_key = 'new'"))
                .startsWith("8 ")
                .endsWith("322348aefde37a84788c36ebfdfea6b04c75996211f3c1f7b863fcb43e49fba1");
    }

    private void assertRecordedResponse(JsonNode exchange) {
        String method = exchange.required("method").asString();
        String path = exchange.required("path").asString();
        List<String> headers = new ArrayList<>();
        if (path.startsWith("/admin")) {
            headers.addAll(List.of("Authorization", "Bearer " + TestShop.ADMIN_TOKEN));
        }
        if (exchange.has("idempotency_key")) {
            headers.addAll(
                    List.of("Idempotency-Key", exchange.get("idempotency_key").asString()));
        }

        TestResponse response = api.send(
                method,
                path,
                BodyPublishers.ofString(exchange.path("body").asString("")),
                headers.toArray(String[]::new));

        assertThat(response.status())
                .as(response.body())
                .isEqualTo(exchange.required("status").asInt());
        assertThat(maskErrorDetail(removeAddedFields(path, response.body())))
                .isEqualTo(maskErrorDetail(exchange.required("response").asString()));
        exchange.required("headers").forEachEntry((name, expected) -> {
            if (name.equals("content-type")) {
                assertThat(MediaType.valueOf(response.getHeader(name)))
                        .isEqualTo(MediaType.valueOf(expected.asString()));
            } else {
                assertThat(response.getHeader(name)).as(name).isEqualTo(expected.asString());
            }
        });
    }

    /** Removes the export columns and JSON fields that 0.1.0 lacks, if they have the values of an upgraded shop. */
    private static String removeAddedFields(String path, String body) {
        return switch (path) {
            case "/admin/catalog/export" ->
                body.replace(",sale_price,sale_starts_at,sale_ends_at,tax_class,visibility\r\n", "\r\n")
                        .replace(",\"\",\"\",\"\",\"standard\",\"visible\"\r\n", "\r\n");
            case "/admin/catalog/import" -> body.replaceFirst(",\"price_changes\":.*", "}");
            case "/admin/products", "/admin/products/2" ->
                body.replaceFirst("(\"price_cents\":(\\d+),.*)" + AdminTest.DEFAULT_PRICING_JSON + "\\2}", "$1}");
            default -> body;
        };
    }

    /** The wording of {@code detail} is not part of the contract. */
    private static String maskErrorDetail(String body) {
        return body.replaceFirst("\"detail\":\".+\",\"code\":", "\"detail\":\"\",\"code\":");
    }

    private void assertTransition(String idempotencyKey, String action, String expectedStock) {
        TestResponse response = transitionOrder(idempotencyKey, action);
        assertThat(response.parseJson().required("status").asString())
                .as(response.body())
                .isEqualTo(action.equals("paid") ? "paid" : "cancelled");
        assertThat(queryStock())
                .as("stock after %s of order %s", action, idempotencyKey)
                .isEqualTo(expectedStock);
    }

    private TestResponse transitionOrder(String idempotencyKey, String action) {
        return api.sendAsAdmin("POST", "/admin/orders/" + findOrderId(idempotencyKey) + "/" + action, "");
    }

    private String findOrderId(String idempotencyKey) {
        return shop.executeSql("select id from orders where idempotency_key = '" + idempotencyKey + "'");
    }

    private String queryStock() {
        return shop.executeSql(
                "select string_agg(sku || '=' || available, ' ' order by id) from products join stock on product_id = id");
    }

    private static List<JsonNode> readExchanges(String fileName) throws IOException {
        return readFixture(fileName).lines().map(JsonMapper.shared()::readTree).toList();
    }

    private static String readFixture(String fileName) throws IOException {
        return new ClassPathResource("upgrade/0.1.0/" + fileName).getContentAsString(StandardCharsets.UTF_8);
    }
}
