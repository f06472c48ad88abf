package dev.storefront.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

@InBothModes
class UpstreamTest {

    @Parameter
    boolean fastPath;

    @Test
    void resolvesHostNameAndLogsOutageOnceWithRequestId() throws Exception {
        PrintStream originalOut = System.out;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (TestShop shop = TestShop.demo(100).withFastPath(fastPath)) {
            TestInstance api = shop.start("UPSTREAM_URL", shop.mock().url().replace("127.0.0.1", "localhost"));
            assertThat(api.get("/search?q=oak").parseJson().get("results")).isNotEmpty();

            shop.mock().close();
            System.setOut(new PrintStream(log, true, UTF_8));
            for (int i = 0; i < 3; i++) {
                assertThat(api.get("/home", "X-Request-Id", "outage-" + i).getStatusAndCode())
                        .isEqualTo("502 upstream_failed");
            }
            assertThat(api.get("/products/1").status()).isEqualTo(200);
            await().until(() -> log.toString(UTF_8).contains("outage-0"));
        } finally {
            System.setOut(originalOut);
        }
        assertThat(log.toString(UTF_8)).contains("outage-0").doesNotContain("outage-1", "outage-2");
    }
}
