package dev.storefront.lab.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.lab.environment.LabHttpClient;
import dev.storefront.lab.target.RunningTarget;
import dev.storefront.lab.workload.Request;
import dev.storefront.launcher.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Behavior that only the packaged service, as a separate process, can show. */
class PackagedShopTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private static OrderTestEnvironment testEnvironment;
    private static RunningTarget runningService;

    @BeforeAll
    static void startService() {
        testEnvironment = new OrderTestEnvironment();
        runningService = testEnvironment.startService(Map.of(
                "WARM_UP_SECONDS",
                "0",
                "DRAIN_SECONDS",
                "0",
                "JAVA_OPTS",
                "-Xlog:class+load:file=" + testEnvironment.resolveFile("classes")));
    }

    @AfterAll
    static void stopService() {
        testEnvironment.close();
    }

    @Test
    void usesCollectorNamedInJavaOpts() {
        Path gcLog = testEnvironment.resolveFile("gc");

        testEnvironment
                .startService(Map.of("WARM_UP_SECONDS", "0", "JAVA_OPTS", "-XX:+UseG1GC -Xlog:gc:file=" + gcLog))
                .process()
                .kill();

        assertThat(gcLog).content().contains("Using G1");
    }

    @Test
    void retryAfterSigkillCreatesOneOrder() throws Exception {
        RunningTarget killedService = testEnvironment.startService(Map.of("WARM_UP_SECONDS", "0"));
        LabHttpClient.RawResponse acknowledged = placeOrderWithRetries(killedService, "acknowledged");

        try (var blocker = Sql.connect(testEnvironment.getDatabaseUrl());
                var statement = blocker.createStatement()) {
            statement.execute("begin; select from stock where product_id = 1 for update");
            // A 503 means that the statement timeout fired before the kill, so the request is sent again.
            var interruptedResponse = CompletableFuture.supplyAsync(() -> await().atMost(TIMEOUT)
                    .until(() -> placeOrder(killedService, "interrupted"), response -> response.status() != 503));
            await().atMost(TIMEOUT)
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> testEnvironment.queryNumber("select count(*) from pg_locks where not granted") >= 1);
            killedService.process().kill();
            assertThat(interruptedResponse.join().status()).isZero();
        }

        placeOrderWithRetries(runningService, "interrupted");
        assertThat(new String(
                        placeOrderWithRetries(runningService, "acknowledged").body(), UTF_8))
                .isEqualTo(new String(acknowledged.body(), UTF_8));
        assertThat(testEnvironment.queryNumber("select count(*) from orders")).isEqualTo(2);
        assertThat(testEnvironment.queryNumber("select 1000000000 - available from stock where product_id = 1"))
                .isEqualTo(2);
    }

    @Test
    void loadsNoGrpcClassWithoutWarehouse() throws Exception {
        assertThat(LabHttpClient.send(runningService.getUrl(), Request.post("processorder", "/v1/processorder", "{}"))
                        .status())
                .isEqualTo(404);

        // Protobuf's interfaces are ignored: WebFlux loads them during codec discovery.
        assertThat(Files.readAllLines(testEnvironment.resolveFile("classes")))
                .anyMatch(line -> line.contains(" dev.storefront.api."))
                .noneMatch(line -> line.contains(" io.grpc.") || line.contains(".warehouse.proto."));
    }

    /** Retries, because a cold JVM on a busy machine can exceed the service's timeouts. */
    private static LabHttpClient.RawResponse placeOrderWithRetries(RunningTarget service, String key) {
        return await().atMost(TIMEOUT).until(() -> placeOrder(service, key), response -> response.status() == 201);
    }

    private static LabHttpClient.RawResponse placeOrder(RunningTarget service, String key) {
        String body = "{\"items\":[{\"sku\":\"SKU-000001\",\"qty\":1}],\"email\":\"ada@example.com\"}";
        return LabHttpClient.send(
                service.getUrl(), new Request("orders", "POST", "/orders", Map.of("Idempotency-Key", key), body));
    }
}
