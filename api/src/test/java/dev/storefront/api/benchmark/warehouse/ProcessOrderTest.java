package dev.storefront.api.benchmark.warehouse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.InBothModes;
import dev.storefront.api.MockControlClient;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import dev.storefront.launcher.Ports;
import dev.storefront.mock.UpstreamMock;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@InBothModes
class ProcessOrderTest {
    private static String grpcPort;
    private static TestShop shop;
    private static TestInstance api;
    private static UpstreamMock warehouse;

    @Parameter
    boolean fastPath;

    @BeforeParameterizedClassInvocation
    static void startShop(boolean fastPath) {
        shop = TestShop.empty().withFastPath(fastPath);
        grpcPort = Integer.toString(Ports.allocatePort());
        api = shop.start("INVENTORY_URL", "127.0.0.1:" + grpcPort);
        startWarehouse();
    }

    @AfterParameterizedClassInvocation
    static void stopShop() throws Exception {
        warehouse.close();
        shop.close();
    }

    @BeforeEach
    void resetWarehouse() {
        new MockControlClient(warehouse).injectFaults("{}");
        new MockControlClient(warehouse).resetWarehouse();
    }

    @Test
    void confirmsOrderInStock() {
        TestResponse response = processOrder("o-1", "{'item_id':'a','sku':'SKU-001','quantity':2,'unit_price':799.0}");

        String processedAt = response.parseJson().get("processed_at").asString();
        assertThat(Instant.parse(processedAt)).isBetween(Instant.now().minusSeconds(60), Instant.now());
        assertThat(response.body()).isEqualTo("""
                {"order_id":"o-1","status":"CONFIRMED","total_amount":1598.00,"processed_at":"%s","confirmed_items":\
                [{"item_id":"a","sku":"SKU-001","available_qty":2,"reserved":true,"status":"CONFIRMED"}]}""".formatted(processedAt));
    }

    @Test
    void reservesItemsInOrderAndTotalsAllOfThem() {
        TestResponse response = processOrder("o-2", """
                {'item_id':'a','sku':'SKU-003','quantity':20},
                {'item_id':'b','sku':'SKU-003','quantity':6,'unit_price':0.0025},
                {'item_id':'c','sku':'NONE','quantity':1,'unit_price':1e2}""");

        assertThat(summarizeOrder(response))
                .isEqualTo("PARTIALLY_CONFIRMED: CONFIRMED 20, OUT_OF_STOCK 5, OUT_OF_STOCK 0");
        assertThat(response.body()).contains("\"total_amount\":100.02,");
    }

    @Test
    void reservesOnceForRepeatedRequestId() {
        assertThat(summarizeOrder(processOrder("same", buildItems(1, "SKU-002", 30))))
                .isEqualTo("CONFIRMED: CONFIRMED 30");
        assertThat(summarizeOrder(processOrder("same", buildItems(1, "SKU-002", 30))))
                .isEqualTo("CONFIRMED: CONFIRMED 30");
        assertThat(summarizeOrder(processOrder("other", buildItems(1, "SKU-002", 30))))
                .endsWith("OUT_OF_STOCK 20");
    }

    @Test
    void generatesUuidForInvalidRequestId() {
        UUID id = UUID.fromString(processOrder("two words", buildItems(1, "NONE", 1))
                .parseJson()
                .get("order_id")
                .asString());

        assertThat(id.version()).isEqualTo(4);
        assertThat(id.variant()).isEqualTo(2);
    }

    @Test
    void listsCompletedItemsAfterDeadlineAndRetriesIdempotently() {
        // Four sequential calls of 400 ms always exceed the 1.5 s deadline. A busy machine completes fewer of them.
        String items = buildItems(4, "SKU-003", 6);
        new MockControlClient(warehouse).injectFaults("{\"latency_ms\":400}");
        assertThat(summarizeOrder(processOrder("slow", items))).matches("TIMED_OUT: CONFIRMED 6(, CONFIRMED 6){0,2}");

        new MockControlClient(warehouse).injectFaults("{}");
        assertThat(summarizeOrder(processOrder("slow", items))).startsWith("CONFIRMED");
        assertThat(summarizeOrder(processOrder("next", buildItems(1, "SKU-003", 8))))
                .endsWith("OUT_OF_STOCK 1");
    }

    @Test
    void failsEveryItemWhileWarehouseIsDown() {
        warehouse.close();
        try {
            // On a busy machine 500 calls can exceed the deadline.
            TestResponse response = await().until(
                            () -> processOrder("down", buildItems(500, "SKU-001", 1)),
                            result -> !result.body().contains("TIMED_OUT"));

            assertThat(summarizeOrder(response))
                    .startsWith("PARTIALLY_CONFIRMED")
                    .doesNotContain("CONFIRMED 1");
            assertThat(response.parseJson().get("confirmed_items").get(499).toString())
                    .isEqualTo("""
                    {"item_id":"499","sku":"SKU-001","available_qty":0,"reserved":false,"status":"PROCESSING_ERROR",\
                    "error":"warehouse unavailable"}""");
        } finally {
            startWarehouse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                                            | invalid_order
            null                                                                          | invalid_order
            {'sku':'S','quantity':1}                                                      | invalid_order
            {'item_id':'a','sku':'','quantity':1}                                         | invalid_order
            {'item_id':'a','sku':'S','quantity':0}                                        | invalid_order
            {'item_id':'a','sku':'S','quantity':1,'unit_price':-1}                        | invalid_order
            {'item_id':'a','sku':'S','quantity':1,'unit_price':1e99999999999}             | invalid_order
            {'item_id':'a','sku':'S','quantity':1},{'item_id':'a','sku':'T','quantity':1} | invalid_order
            {'item_id':'a','sku':'S','quantity':1,'unit_price':'1'}                       | bad_json
            {'item_id':'a','sku':'S','quantity':1.0}                                      | bad_json
            {'item_id':1,'sku':'S','quantity':1}                                          | bad_json
            """)
    void rejectsInvalidOrder(String items, String code) {
        assertThat(processOrder("invalid", items).getStatusAndCode()).isEqualTo("400 " + code);
    }

    @Test
    void returnsNoServerErrorForLoneSurrogate() {
        assertThat(processOrder("odd", "{'item_id':'\\ud83dx','sku':'\\ud83d','quantity':1}")
                        .status())
                .isLessThan(500);
    }

    @Test
    void returns404ForBenchmarkRoutesInShop() {
        assertThat(api.post("/reports/revenue", "[]").getStatusAndCode()).isEqualTo("404 not_found");
        assertThat(shop.start().post("/v1/processorder", "{}").getStatusAndCode())
                .isEqualTo("404 not_found");
    }

    private static void startWarehouse() {
        warehouse = UpstreamMock.start(Map.of("DATABASE_URL", shop.databaseUrl(), "PORT", "0", "GRPC_PORT", grpcPort));
        await().until(() ->
                summarizeOrder(processOrder("probe", buildItems(1, "NONE", 1))).endsWith("OUT_OF_STOCK 0"));
    }

    private static String buildItems(int count, String sku, int quantity) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'item_id':'%d','sku':'%s','quantity':%d}".formatted(i, sku, quantity))
                .collect(joining(","));
    }

    private static TestResponse processOrder(String requestId, String items) {
        return api.post(
                "/v1/processorder", ("{'items':[" + items + "]}").replace('\'', '"'), "X-Request-Id", requestId);
    }

    private static String summarizeOrder(TestResponse response) {
        return response.parseJson().get("status").asString() + ": "
                + response.parseJson()
                        .get("confirmed_items")
                        .valueStream()
                        .map(item -> item.get("status").asString() + " " + item.get("available_qty"))
                        .collect(joining(", "));
    }
}
