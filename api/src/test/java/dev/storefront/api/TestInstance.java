package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** The service, running in this JVM and accessed over HTTP. */
public final class TestInstance implements AutoCloseable {
    /** The limit of every wait. It only ends a test that hangs, so it is far above any expected duration. */
    static final Duration TIMEOUT = Duration.ofSeconds(60);

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final ConfigurableApplicationContext context;
    private final int port;

    TestInstance(Map<String, String> settings) {
        context = createApplication(settings).run();
        port = ((WebServerApplicationContext) context).getWebServer().getPort();
        await().until(() -> get("/ready").status() == 200);
    }

    private static SpringApplication createApplication(Map<String, String> settings) {
        SpringApplication application = StorefrontApplication.createApplication(settings);
        application.setRegisterShutdownHook(false); // Draining the shared instances would delay the JVM's exit.
        return application;
    }

    public int port() {
        return port;
    }

    public ConfigurableApplicationContext context() {
        return context;
    }

    /** Headers are name, value pairs. */
    public TestResponse get(String path, String... headers) {
        return send("GET", path, BodyPublishers.noBody(), headers);
    }

    public TestResponse post(String path, String body, String... headers) {
        return send("POST", path, BodyPublishers.ofString(body), headers);
    }

    public TestResponse sendAsAdmin(String method, String path, String body) {
        return send(method, path, BodyPublishers.ofString(body), "Authorization", "Bearer " + TestShop.ADMIN_TOKEN);
    }

    public TestResponse send(String method, String path, BodyPublisher body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(TIMEOUT)
                .method(method, body);
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new TestResponse(response.statusCode(), response.body(), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Opens a connection and writes {@code requestText}, which may be incomplete or malformed. */
    public Socket sendRaw(String requestText) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) TIMEOUT.toMillis());
        socket.getOutputStream().write(requestText.getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    public String scrapeMetrics() {
        TestResponse response = sendAsAdmin("GET", "/admin/metrics", "");
        assertThat(response.status()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    /** The value of one Prometheus series. Throws {@link AssertionError} if it is not exported. */
    public double getMetric(String series) {
        return scrapeMetrics()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .map(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("/admin/metrics has no series " + series));
    }

    @Override
    public void close() {
        context.close();
    }
}
