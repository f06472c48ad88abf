package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names that operators' dashboards and queries depend on. */
@InBothModes
class MetricsTest {
    private static final List<String> DOCUMENTED_SERIES = """
            http_server_in_flight
            cache_reads_total{result="hit",tier="local"}
            cache_reads_total{result="miss",tier="local"}
            cache_reads_total{result="bypass",tier="local"}
            cache_reads_total{result="hit",tier="redis"}
            cache_reads_total{result="miss",tier="redis"}
            cache_reads_total{result="bypass",tier="redis"}
            cache_local_bytes
            cache_redis_up
            cache_fresh
            db_pool_connections{state="in_use"}
            db_pool_connections{state="idle"}
            db_pool_waiting
            upstream_calls_seconds_count{outcome="answered"}
            upstream_calls_seconds_count{outcome="failed"}
            jvm_buffer_count_buffers{id="direct"}
            """.lines().toList();

    @Parameter
    boolean fastPath;

    @Test
    void exportsDocumentedSeries() {
        TestInstance api = TestShop.sharedDemo(fastPath);

        assertThat(DOCUMENTED_SERIES)
                .allSatisfy(series -> assertThat(api.getMetric(series)).isNotNegative());
        assertThat(api.scrapeMetrics()).contains("jvm_memory_used_bytes{");
        assertThatThrownBy(() -> api.getMetric("cache_reads")).hasMessageContaining("cache_reads");
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /health, /health, 200",
        "GET, /products?limit=1, /products, 200",
        "GET, /products/1/stock, /products/{id}/stock, 200",
        "GET, /search?q=oak, /search, 200",
        "GET, /home, /home, 200",
        "POST, /cart/checkout, /cart/checkout, 400",
        "POST, /reports/revenue, /reports/revenue, 400",
        "POST, /v1/processorder, /v1/processorder, 400",
        "POST, /admin/orders/1/paid, /admin/orders/{id}/paid, 404"
    })
    void exportsHistogramPerMethodRouteAndStatus(String method, String path, String route, int status) {
        TestInstance api = TestShop.sharedDemo(fastPath);

        assertThat(api.sendAsAdmin(method, path, "").status()).isEqualTo(status);

        // A request is recorded after its response is written.
        await().untilAsserted(() -> assertThat(api.scrapeMetrics())
                .contains(List.of("0.001", "0.005", "0.025", "0.05", "0.1", "0.25", "1.0", "2.5", "+Inf").stream()
                        .map(upperBound ->
                                "http_server_requests_seconds_bucket{method=\"%s\",route=\"%s\",status=\"%d\",le=\"%s\"} "
                                        .formatted(method, route, status, upperBound))
                        .toList()));
    }

    @Test
    void countsRequestOnceByRouteAndNeverByPath() throws Exception {
        try (TestShop shop = TestShop.empty().withFastPath(fastPath)) {
            TestInstance api = shop.start();
            api.get("/products/987654");
            api.get("/unknown-987654");

            String series = "http_server_requests_seconds_count{method=\"%s\",route=\"%s\",status=\"404\"}";
            await().untilAsserted(() -> {
                assertThat(api.getMetric(series.formatted("GET", "/products/{id}")))
                        .isOne();
                assertThat(api.getMetric(series.formatted("other", "unmatched")))
                        .isOne();
            });
            assertThat(api.scrapeMetrics()).doesNotContain("unknown-987654", "products/987654", "uri=");
        }
    }
}
