package dev.storefront.api.benchmark.revenue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.InBothModes;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@InBothModes
class RevenueOverHttpTest {
    private static final String PATH = "/reports/revenue";
    private static final String ORDER = "{\"qty\":3,\"unit_price\":0.335}";
    private static final int MAX_BODY_BYTES = 32 << 20;

    private final TestInstance api;

    RevenueOverHttpTest(boolean fastPath) {
        api = TestShop.sharedDemo(fastPath);
    }

    @Test
    void sumsSmallBody() {
        assertThat(api.post(PATH, "[" + ORDER + "]").body()).isEqualTo("{\"orders\":1,\"revenue_cents\":101}");
        assertThat(api.post(PATH, "").getStatusAndCode()).isEqualTo("400 bad_json");
    }

    @Test
    void sumsBodyAtLimitAndRejectsOneMoreByte() {
        String orders = "[" + (ORDER + ",").repeat(999_999) + ORDER + "]";
        String maxBody = orders + " ".repeat(MAX_BODY_BYTES - orders.length());

        assertThat(api.post(PATH, maxBody).body()).isEqualTo("{\"orders\":1000000,\"revenue_cents\":100500000}");
        assertThat(postChunked(maxBody + " ").getStatusAndCode()).isEqualTo("413 body_too_large");
    }

    @Test
    void reportsInvalidOrderEarlyInLargeBody() {
        assertThat(api.post(PATH, "[{}" + ("," + ORDER).repeat(200_000) + "]").getStatusAndCode())
                .isEqualTo("400 invalid_order");
    }

    @Test
    void servesOtherRequestsAndReleasesStalledUploads() throws IOException {
        List<Socket> uploads = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            uploads.add(startUpload(ORDER + ","));
        }

        await().until(() -> api.getMetric("http_server_in_flight") >= uploads.size());

        assertThat(api.get("/products/1").status()).isEqualTo(200);
        assertThat(api.post(PATH, "[]").status()).isEqualTo(200);

        for (Socket upload : uploads) {
            upload.close();
        }
        await().until(() -> api.getMetric("http_server_in_flight") <= 1);
        assertThat(postChunked("[]").status()).isEqualTo(200);
    }

    @Test
    void abortsStalledUploadsInsteadOfRejectingOthers() throws IOException {
        int excessCount = 10;
        int paddingBytes = MAX_BODY_BYTES / 2;
        List<Socket> stalledUploads = new ArrayList<>();
        try (Socket progressingUpload = startUpload(" ".repeat(paddingBytes))) {
            for (int i = 1; i < UploadLimiter.MAX_UPLOAD_COUNT + excessCount; i++) {
                stalledUploads.add(startUpload(ORDER + ","));
            }
            await().until(() -> findSocketsWithResponse(stalledUploads).size() == excessCount);
            for (Socket upload : findSocketsWithResponse(stalledUploads)) {
                assertThat(readStatus(upload)).isEqualTo("HTTP/1.1 503");
            }

            assertThat(postChunked("[" + ORDER + "]").body()).isEqualTo("{\"orders\":1,\"revenue_cents\":101}");
            progressingUpload.getOutputStream().write((" ".repeat(paddingBytes - 2) + "]").getBytes(UTF_8));
            assertThat(readStatus(progressingUpload)).isEqualTo("HTTP/1.1 200");
        } finally {
            for (Socket upload : stalledUploads) {
                upload.close();
            }
        }
        await().until(() -> api.getMetric("http_server_in_flight") <= 1);
    }

    @Test
    void parsesBodyIncrementally() throws IOException {
        try (Socket upload = startUpload("{}" + " ".repeat(20_000))) {
            assertThat(readStatus(upload)).isEqualTo("HTTP/1.1 400");
        }
    }

    private static String readStatus(Socket upload) throws IOException {
        return new String(upload.getInputStream().readNBytes(12), UTF_8);
    }

    private static List<Socket> findSocketsWithResponse(List<Socket> uploads) throws IOException {
        List<Socket> socketsWithResponse = new ArrayList<>();
        for (Socket upload : uploads) {
            if (upload.getInputStream().available() > 0) {
                socketsWithResponse.add(upload);
            }
        }
        return socketsWithResponse;
    }

    private Socket startUpload(String bodyPrefix) throws IOException {
        return api.sendRaw("POST %s HTTP/1.1\r\nHost: shop\r\nContent-Length: %d\r\n\r\n[%s"
                .formatted(PATH, MAX_BODY_BYTES, bodyPrefix));
    }

    private TestResponse postChunked(String body) {
        return api.send(
                "POST", PATH, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))));
    }
}
