package dev.storefront.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@InBothModes
class HttpLimitsTest {
    private static final String CART = "{\"items\":[{\"sku\":\"SKU-000001\",\"qty\":1}]}";
    private static final int MEBIBYTE = 1 << 20;
    private static final String AUTHORIZATION = "Bearer " + TestShop.ADMIN_TOKEN;

    private final boolean fastPath;
    private final TestInstance api;

    HttpLimitsTest(boolean fastPath) {
        this.fastPath = fastPath;
        api = TestShop.sharedDemo(fastPath);
    }

    @Test
    void acceptsBodyOfExactlyOneMebibyte() {
        // 40 MiB exceeds the limit on concurrently buffered bodies, so each request must release its allocation.
        for (int i = 0; i < 40; i++) {
            assertThat(api.post("/cart/checkout", CART + " ".repeat(MEBIBYTE - CART.length()))
                            .status())
                    .isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/cart/checkout", "/admin/products"})
    void rejectsBodyLargerThanLimit(String path) {
        byte[] body = new byte[MEBIBYTE + 1];
        assertThat(api.send("POST", path, BodyPublishers.ofByteArray(body), "Authorization", AUTHORIZATION)
                        .getStatusAndCode())
                .isEqualTo("413 body_too_large");
        assertThat(api.send(
                                "POST",
                                path,
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)),
                                "Authorization",
                                AUTHORIZATION)
                        .getStatusAndCode())
                .isEqualTo("413 body_too_large");
    }

    @Test
    void rejectsOversizedContentLengthBeforeBodyIsSent() throws IOException {
        assertThat(fetchRawResponse(
                        "POST /cart/checkout HTTP/1.1\r\nContent-Length: 9000000000\r\nExpect: 100-continue"))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void rejectsDeeplyNestedJson() {
        assertThat(api.post("/cart/checkout", "{\"note\":" + "[".repeat(500_000))
                        .getStatusAndCode())
                .isEqualTo("400 bad_json");
    }

    @Test
    void rejectsOversizedUrlOrHeader() throws IOException {
        assertThat(fetchRawResponse("GET /search?q=" + "a".repeat(9000) + " HTTP/1.1"))
                .startsWith("HTTP/1.1 414");
        assertThat(fetchRawResponse("GET /health HTTP/1.1\r\nCookie: " + "a".repeat(17_000)))
                .startsWith("HTTP/1.1 431");
    }

    @ParameterizedTest
    @CsvSource({
        "/search?q=café, '{\"query\":\"café\"'",
        "/search?q=100%, '{\"query\":\"100%\"'",
        "/search?q=a|b;[c], '{\"query\":\"a|b;[c]\"'",
        "/products?limit=%zz, bad_query",
        "/products/1;a=b, bad_id",
        "/orders/%zz, order_not_found",
        "/search?q=%ff, '\"results\":[]'",
        "/products/%zz, bad_id",
        "/products/%31, SKU-000001",
        "/products/a|b, bad_id",
        "http://shop.example/products/1, SKU-000001",
        "*, not_found"
    })
    void handlesUnusualRequestTarget(String target, String expected) throws IOException {
        assertThat(fetchRawResponse("GET " + target + " HTTP/1.1")).contains(expected);
    }

    @Test
    void servesMixedRequestsOnOneConnection() {
        List<Supplier<TestResponse>> requests = List.of(
                () -> api.get("/health"),
                () -> api.get("/search?q=oak"),
                () -> api.get("/nowhere"),
                () -> api.get("/openapi.yaml"),
                () -> api.post("/cart/checkout", CART),
                () -> api.post("/cart/checkout", CART + " ".repeat(100_000)),
                () -> api.post("/admin/products", CART));
        int[] expectedStatuses = {200, 200, 404, 200, 200, 200, 401};
        new Random(1)
                .ints(300, 0, requests.size())
                .forEach(i -> assertThat(requests.get(i).get().status()).isEqualTo(expectedStatuses[i]));
    }

    @Test
    void respondsToPipelinedRequestsInOrder() throws IOException {
        try (Socket socket = api.sendRaw("")) {
            for (String path : new String[] {"/search?q=oak", "/openapi.yaml", "/health"}) {
                socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: a\r\n\r\n").getBytes(UTF_8));
            }
            Scanner responses = new Scanner(socket.getInputStream(), UTF_8);
            for (String expected : new String[] {"\"results\"", "openapi: 3.1.0", "\"status\":\"ok\""}) {
                assertThat(responses.findWithinHorizon(expected, 0)).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/docs", "/nowhere"})
    void addsRequestIdToEveryResponse(String path) {
        assertThat(api.get(path, "X-Request-Id", "mine-1").getHeader("x-request-id"))
                .isEqualTo("mine-1");
        assertThat(api.get(path, "X-Request-Id", "not safe").getHeader("x-request-id"))
                .matches("[0-9a-f]{16}");
    }

    /** The body is truncated, so a parser that read to its end would report bad_json. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /cart/checkout   | {"items":[                 | 400 invalid_cart
            /orders          | {"items":[                 | 400 invalid_cart
            /orders          | {"shipping_address":{"a":[ | 400 invalid_order
            /v1/processorder | {"items":[                 | 400 invalid_order
            """)
    void stopsParsingAtFirstExcessElement(String path, String prefix, String expected) {
        assertThat(api.post(path, prefix + "{},".repeat(340_000)).getStatusAndCode())
                .isEqualTo(expected);
    }

    @Test
    void rejectsMoreThan256Headers() throws IOException {
        try (var socket = api.sendRaw("GET /health HTTP/1.1\r\n" + "a:b\r\n".repeat(257) + "\r\n")) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 431");
        }
    }

    @Test
    void rejectsRequestsAboveMaxInFlightExceptProbesAndMetrics() throws Exception {
        List<Socket> stalledUploads = new ArrayList<>();
        try (TestShop shop = TestShop.demo(1).withFastPath(fastPath)) {
            TestInstance limited = shop.start("MAX_IN_FLIGHT", "2");
            try {
                // An upload that overlaps the previous poll can itself be rejected, so each poll adds one.
                await().untilAsserted(() -> {
                    stalledUploads.add(limited.sendRaw(
                            "POST /reports/revenue HTTP/1.1\r\nHost: a\r\nContent-Length: 1000000\r\n\r\n["));
                    TestResponse response = limited.get("/products/1");
                    assertThat(response.getStatusAndCode()).isEqualTo("503 unavailable");
                    assertThat(response.getHeader("retry-after")).matches("[0-9]+");
                });
                assertThat(limited.get("/health").status()).isEqualTo(200);
                assertThat(limited.get("/ready").status()).isEqualTo(200);
                assertThat(limited.getMetric("http_server_in_flight")).isPositive();
            } finally {
                for (Socket upload : stalledUploads) {
                    upload.close();
                }
            }
            await().until(() -> limited.get("/products/1").status() == 200);
        }
    }

    private String fetchRawResponse(String requestHead) throws IOException {
        try (Socket socket = api.sendRaw(requestHead + "\r\nHost: a\r\nConnection: close\r\n\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
