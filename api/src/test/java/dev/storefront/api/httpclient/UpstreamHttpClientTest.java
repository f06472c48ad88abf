package dev.storefront.api.httpclient;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.eventloop.EventLoopProperties;
import dev.storefront.api.eventloop.EventLoops;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableChannel;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class UpstreamHttpClientTest {
    private static final ResponseReader<String> TEXT_READER = (_, body, length) -> new String(body, 0, length, UTF_8);

    private final EventLoops loops = new EventLoops(new EventLoopProperties(1));
    private final AtomicInteger requestCount = new AtomicInteger();
    // Echoes a header and the body, but closes the connection instead of responding to the second request.
    private final DisposableServer server = HttpServer.create()
            .host("127.0.0.1")
            .runOn(_ -> loops.getGroup())
            .handle((request, response) -> request.receive()
                    .aggregate()
                    .asString()
                    .defaultIfEmpty("")
                    .flatMap(body -> {
                        if (requestCount.incrementAndGet() == 2) {
                            return Mono.from(response.withConnection(DisposableChannel::dispose)
                                    .neverComplete());
                        }
                        return response.sendString(
                                        Mono.just(request.requestHeaders().get("x-token", "") + body))
                                .then();
                    }))
            .bindNow();
    private final UpstreamHttpClient client = new UpstreamHttpClient(
            URI.create("http://127.0.0.1:" + server.port()), loops.getGroup(), new SimpleMeterRegistry());
    private final UpstreamRequest post = UpstreamRequest.postJson("/", "{}".getBytes(UTF_8));

    @BeforeEach
    void openPooledConnection() {
        // Repeated because class loading can make the first attempt time out.
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> {
            requestCount.set(-100);
            return sendRequest(UpstreamRequest.get("/")).isEmpty();
        });
        requestCount.set(1);
    }

    @AfterEach
    void stopServer() {
        client.close();
        server.disposeNow();
        loops.close();
    }

    @Test
    void resendsIdempotentRequestWithItsHeadersAndBody() {
        assertThat(sendRequest(post.withHeader("x-token", "secret").markIdempotent()))
                .isEqualTo("secret{}");
        assertThat(requestCount).hasValue(3);
    }

    @Test
    void doesNotResendNonIdempotentRequest() {
        assertThatThrownBy(() -> sendRequest(post))
                .isInstanceOfSatisfying(
                        DomainException.class,
                        error -> assertThat(error.getCode()).isEqualTo(ErrorCode.UPSTREAM_FAILED));
        assertThat(requestCount).hasValue(2);
    }

    @Test
    void rejectsLineBreakInHeaderValue() {
        assertThatThrownBy(() -> sendRequest(post.withHeader("x-token", "a\r\nx-other: b")))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(requestCount).hasValue(1);
    }

    private String sendRequest(UpstreamRequest request) {
        return client.send(request, TEXT_READER).block();
    }
}
