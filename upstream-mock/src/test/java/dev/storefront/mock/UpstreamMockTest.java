package dev.storefront.mock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.storefront.launcher.TestServers;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.schema.SchemaMigrator;
import dev.storefront.warehouse.proto.ReserveReply;
import dev.storefront.warehouse.proto.ReserveRequest;
import dev.storefront.warehouse.proto.WarehouseGrpc;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class UpstreamMockTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static String databaseUrl;
    private static UpstreamMock mock;
    private static ManagedChannel channel;

    @BeforeAll
    static void startMock() {
        databaseUrl = TestServers.newDatabaseUrl();
        SchemaMigrator.migrate(DatabaseUrl.parse(databaseUrl), OptionalInt.of(10_000));
        mock = UpstreamMock.start(
                Map.of("DATABASE_URL", databaseUrl, "PORT", "0", "GRPC_PORT", "0", "LATENCY_MS", "0"));
        channel = Grpc.newChannelBuilder(mock.inventoryAddress(), InsecureChannelCredentials.create())
                .build();
    }

    @AfterAll
    static void stopMock() {
        channel.shutdownNow();
        mock.close();
    }

    @BeforeEach
    void resetMock() throws Exception {
        setFaults("{}");
        sendExpectingOk("POST", "/warehouse/reset", "");
    }

    @Test
    void returnsTwentyMostPopularHitsAndTotalCount() throws Exception {
        assertThat(send("GET", "/search?q=oak", "").body()).startsWith("""
                {"query":"oak","total":909,"hits":[{"id":7190,"sku":"SKU-007190","title":"Compact Oak Blanket",\
                "snippet":"Compact Oak Blanket in home","category":"home","price_cents":9934,"score":0.95},{"id":1184,""");
        assertThat(getJson("/search?q=oak").get("hits").size()).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({"LAMP%2C+wireless, 48", "featured, 100", "toys, 2500", "oak+wool, 0", "oa, 0", "%26, 0", "'', 0"})
    void matchesOnlyProductsWithEveryQueryTerm(String query, int total) throws Exception {
        assertThat(getJson("/search?q=" + query).get("total").asInt()).isEqualTo(total);
    }

    @Test
    void refreshesIndexAfterDatabaseConnectionIsTerminated() throws Exception {
        assertThat(countHits("th%C3%A9i%C3%A8re")).isZero();
        executeSql("insert into products (sku, name, price_cents) values ('POT', 'Théière', 1)");
        await().atMost(TIMEOUT).until(() -> countHits("th%C3%A9i%C3%A8re") == 1);

        assertThat(terminateMockConnections()).isPositive();
        executeSql("update products set published = false where sku = 'POT'");
        await().atMost(TIMEOUT).until(() -> countHits("th%C3%A9i%C3%A8re") == 0);
    }

    @ParameterizedTest
    @CsvSource({"100, UK, 20", "50, DE, 10", "49, DE, 9", "5000000000000000, IE, 1150000000000000", "0, UK, 0"})
    void roundsTaxHalfUp(long subtotal, String region, long tax) throws Exception {
        assertThat(requestTax(subtotal, region).body()).isEqualTo("{\"tax_cents\":" + tax + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uk", "", "FR"})
    void rejectsUnknownRegion(String region) throws Exception {
        HttpResponse<String> response = requestTax(100, region);

        assertThat(response.statusCode()).isEqualTo(422);
        assertThat(response.body()).isEqualTo("{\"error\":\"unknown region; expected UK, DE or IE\"}");
    }

    @Test
    void countsRequestsPerService() throws Exception {
        JsonNode before = getJson("/stats");
        countHits("oak");
        countHits("oak");
        requestTax(1, "UK");
        for (int index = 0; index < 3; index++) {
            reserve("order", "NONE", 1);
        }

        assertThat(sendExpectingOk("GET", "/stats", ""))
                .isEqualTo(
                        "{\"search\":%d,\"tax\":%d,\"inventory\":%d}",
                        before.required("search").asInt() + 2,
                        before.required("tax").asInt() + 1,
                        before.required("inventory").asInt() + 3);
    }

    @Test
    void reservesIdempotentlyUntilReset() throws Exception {
        assertThat(reserve("first", "SKU-003", 20)).isEqualTo(createReply(true, 20));
        assertThat(reserve("first", "SKU-003", 20)).isEqualTo(createReply(true, 20));
        assertThat(reserve("second", "SKU-003", 20)).isEqualTo(createReply(false, 5));
        assertThat(reserve("third", "NONE", 1)).isEqualTo(createReply(false, 0));

        sendExpectingOk("POST", "/warehouse/reset", "");
        assertThat(reserve("second", "SKU-003", 20)).isEqualTo(createReply(true, 20));
    }

    @Test
    void appliesErrorRateToEveryService() throws Exception {
        setFaults("{\"error_rate\":1}");

        assertThat(send("GET", "/search?q=oak", "").statusCode()).isEqualTo(500);
        assertThat(requestTax(1, "UK").statusCode()).isEqualTo(500);
        assertThatThrownBy(() -> reserve("order", "SKU-001", 1)).hasMessageContaining("UNAVAILABLE");
    }

    @Test
    void appliesLatencyToHttpAndGrpcResponses() throws Exception {
        setFaults("{\"latency_ms\":150}");

        assertThat(measureDuration(() -> requestTax(1, "UK"))).isGreaterThanOrEqualTo(Duration.ofMillis(150));
        assertThat(measureDuration(() -> reserve("order", "SKU-001", 1)))
                .isGreaterThanOrEqualTo(Duration.ofMillis(150));
    }

    @Test
    void returnsMalformedBodyWithStatus200() throws Exception {
        setFaults("{\"garbage\":true}");

        HttpResponse<String> response = requestTax(1, "UK");

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.body()).startsWith("<html>");
    }

    @Test
    void closesIdleConnectionAfterConfiguredTimeout() throws Exception {
        try (UpstreamMock separateMock =
                        UpstreamMock.start(Map.of("DATABASE_URL", databaseUrl, "PORT", "0", "GRPC_PORT", "0"));
                Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(separateMock.url()).getPort())) {
            socket.setSoTimeout((int) TIMEOUT.toMillis());
            socket.getOutputStream()
                    .write("PUT /faults HTTP/1.1\r\nContent-Length: 20\r\n\r\n{\"idle_close_ms\":20}".getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{\"error_rate\":2}", "{\"latency_ms\":-1}", "{\"latency\":1}"})
    void rejectsInvalidFaultConfiguration(String body) throws Exception {
        assertThat(send("PUT", "/faults", body).statusCode()).isEqualTo(400);
    }

    @Test
    void reportsInvalidSettingAndPortInUse() {
        String portInUse = Integer.toString(URI.create(mock.url()).getPort());
        assertThatThrownBy(() -> UpstreamMock.start(Map.of("DATABASE_URL", databaseUrl, "PORT", portInUse)))
                .hasMessageStartingWith("Cannot listen on PORT " + portInUse);
        assertThatThrownBy(() -> UpstreamMock.start(Map.of("DATABASE_URL", databaseUrl, "LATENCY_MS", "soon")))
                .hasMessageStartingWith("LATENCY_MS is \"soon\"");
    }

    @Test
    void acceptsAndReturnsEveryFaultKey() throws Exception {
        String faults = "{\"latency_ms\":1,\"error_rate\":0.5,\"garbage\":true,\"idle_close_ms\":600000}";

        assertThat(sendExpectingOk("PUT", "/faults", faults)).isEqualTo(faults);
    }

    @Test
    void closesHttpPortWhenGrpcPortIsInUse() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (var grpcPortOwner = new ServerSocket(0, 1, loopback)) {
            int httpPort;
            try (var socket = new ServerSocket(0, 1, loopback)) {
                httpPort = socket.getLocalPort();
            }
            String grpcPort = Integer.toString(grpcPortOwner.getLocalPort());
            var env = Map.of("DATABASE_URL", databaseUrl, "PORT", Integer.toString(httpPort), "GRPC_PORT", grpcPort);

            assertThatThrownBy(() -> UpstreamMock.start(env))
                    .hasMessageStartingWith("Cannot listen on GRPC_PORT " + grpcPort);

            assertThatThrownBy(() -> new Socket(loopback, httpPort).close()).isInstanceOf(ConnectException.class);
        }
    }

    private static Duration measureDuration(Callable<?> request) throws Exception {
        long startNanos = System.nanoTime();
        request.call();
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    private static void setFaults(String faults) throws Exception {
        sendExpectingOk("PUT", "/faults", faults);
    }

    private static String sendExpectingOk(String method, String path, String body) throws Exception {
        HttpResponse<String> response = send(method, path, body);
        assertThat(response.statusCode()).as("status of %s %s", method, path).isEqualTo(200);
        return response.body();
    }

    private static int terminateMockConnections() throws Exception {
        try (Connection connection = DatabaseUrl.parse(databaseUrl).dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        select count(pg_terminate_backend(pid, 60000)) from pg_stat_activity
                        where datname = current_database() and application_name = 'storefront-mock'""")) {
            row.next();
            return row.getInt(1);
        }
    }

    private static ReserveReply reserve(String order, String sku, long quantity) {
        return WarehouseGrpc.newBlockingStub(channel)
                .withDeadlineAfter(TIMEOUT)
                .reserve(ReserveRequest.newBuilder()
                        .setOrderId(order)
                        .setItemId("a")
                        .setSku(sku)
                        .setQuantity(quantity)
                        .build());
    }

    private static ReserveReply createReply(boolean reserved, long quantity) {
        return ReserveReply.newBuilder()
                .setReserved(reserved)
                .setAvailableQty(quantity)
                .build();
    }

    private static int countHits(String query) throws Exception {
        return getJson("/search?q=" + query).get("total").asInt();
    }

    private static HttpResponse<String> requestTax(long subtotal, String region) throws Exception {
        return send("POST", "/tax", "{\"subtotal_cents\":%d,\"region\":\"%s\"}".formatted(subtotal, region));
    }

    private static JsonNode getJson(String path) throws Exception {
        return JsonMapper.shared().readTree(sendExpectingOk("GET", path, ""));
    }

    private static HttpResponse<String> send(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(mock.url() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(TIMEOUT)
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static void executeSql(String sql) throws Exception {
        try (Connection connection = DatabaseUrl.parse(databaseUrl).dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
