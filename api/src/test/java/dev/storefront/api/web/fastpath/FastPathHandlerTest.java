package dev.storefront.api.web.fastpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.settings.Settings;
import dev.storefront.api.web.AdmissionControl;
import dev.storefront.api.web.ConnectionTimeoutHandler;
import dev.storefront.api.web.CorsFilter;
import dev.storefront.api.web.ErrorMapper;
import dev.storefront.api.web.FastPath;
import dev.storefront.api.web.RequestContent;
import dev.storefront.api.web.RequestMetrics;
import dev.storefront.api.web.WebProperties;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class FastPathHandlerTest {
    private static final String ECHO_REQUEST = "POST /echo HTTP/1.1\nContent-Length: 4\n\nbody";

    /** An inner class, which component scanning ignores. */
    @RestController
    class SampleController {
        @FastPath
        @PostMapping("/echo")
        Mono<byte[]> echoBody(RequestContent body) {
            return body.readBytes();
        }

        @FastPath
        @GetMapping("/items/{id}")
        Mono<byte[]> getItem(@PathVariable String id) {
            return pendingItem.asMono();
        }

        @FastPath
        @GetMapping("/versioned")
        Mono<byte[]> getDefaultVersion() {
            return Mono.empty();
        }

        @GetMapping(path = "/versioned", params = "v=2")
        Mono<byte[]> getSecondVersion() {
            return Mono.empty();
        }
    }

    @RestController
    @SuppressWarnings("ClassCanBeStatic") // Component scanning would find a static class.
    class AdminController {
        @FastPath
        @GetMapping("/admin/secret")
        Mono<byte[]> getSecret() {
            return Mono.empty();
        }
    }

    private final Sinks.One<byte[]> pendingItem = Sinks.one();
    private AdmissionControl admission;
    private EmbeddedChannel connection;

    @BeforeEach
    void openConnection() {
        ConnectionTimeoutHandler connectionState = new ConnectionTimeoutHandler();
        connection = new EmbeddedChannel(
                new HttpServerCodec(),
                connectionState,
                new FastPathHandler(createDispatcher(new SampleController()), connectionState));
    }

    private FastPathDispatcher createDispatcher(Object controller) {
        var context = new AnnotationConfigApplicationContext();
        context.register(
                RequestMappingHandlerMapping.class,
                AdmissionControl.class,
                CorsFilter.class,
                ErrorMapper.class,
                RequestMetrics.class,
                FastPathDispatcher.class);
        context.getBeanFactory().registerSingleton("meters", new SimpleMeterRegistry());
        context.getBeanFactory().registerSingleton("controller", controller);
        context.getBeanFactory()
                .registerSingleton("properties", Settings.bindProperties(Map.of(), WebProperties.class));
        context.refresh();
        admission = context.getBean(AdmissionControl.class);
        return context.getBean(FastPathDispatcher.class);
    }

    @AfterEach
    void releaseBuffers() {
        connection.finishAndReleaseAll();
    }

    @Test
    void handlesConsecutiveRequests() {
        receiveText(ECHO_REQUEST + ECHO_REQUEST);

        assertThat(readOutput()).containsSubsequence("200 OK", "\r\n\r\nbody", "200 OK", "\r\n\r\nbody");
        assertThat(connection.inboundMessages()).isEmpty();
        assertThat(admission.isIdle()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POST /echo HTTP/1.0\nConnection: keep-alive\n\n",
                "POST /echo HTTP/1.1\nConnection: close\n\n",
                "POST /echo HTTP/1.1\nTransfer-Encoding: chunked\n\n0\n\n",
                "POST /echo HTTP/1.1\nExpect: 100-continue\nContent-Length: 1\n\nx",
                "POST /echo HTTP/1.1\nContent-Length: 32769\n\nx",
                "POST /echo HTTP/1.1\nContent-Length: 4294967297\n\nx",
                "POST /echo HTTP/1.1\nContent-Length: x\n\n",
                "POST /echo/ HTTP/1.1\n\n",
                "GET /items/ HTTP/1.1\n\n",
                "GET /items/featured HTTP/1.1\n\n",
                "GET /items/1/stock HTTP/1.1\n\n",
                "GET /versioned?v=2 HTTP/1.1\n\n",
                "GET /unmapped HTTP/1.1\n\n" + ECHO_REQUEST
            })
    void forwardsOtherRequestsToWebFlux(String request) {
        receiveText(request);

        assertThat(readOutput()).isEmpty();
        assertThat(connection.inboundMessages()).first().isInstanceOf(HttpRequest.class);
    }

    @Test
    void aggregatesBodyThatArrivesInSeveralReads() {
        receiveText("POST /echo HTTP/1.1\nContent-Length: 4\n\n");
        receiveText("bo");
        assertThat(readOutput()).isEmpty();

        receiveText("dy");
        assertThat(readOutput()).startsWith("HTTP/1.1 200").endsWith("\r\n\r\nbody");
        assertThat(connection.inboundMessages()).isEmpty();
    }

    @Test
    void queuesPipelinedRequestUntilPrecedingResponseIsWritten() {
        receiveText("GET /items/1 HTTP/1.1\n\n" + ECHO_REQUEST);
        assertThat(connection.inboundMessages()).isEmpty();
        assertThat(connection.config().isAutoRead()).isFalse();

        pendingItem
                .tryEmitError(new DomainException(ErrorCode.UPSTREAM_TIMEOUT, "timeout"))
                .orThrow();
        assertThat(readOutput()).startsWith("HTTP/1.1 504");
        assertThat(connection.inboundMessages()).hasSize(2);
        assertThat(connection.config().isAutoRead()).isTrue();
    }

    @Test
    void countsAbandonedRequestUntilItsWorkCompletes() {
        receiveText("GET /items/1 HTTP/1.1\n\n");
        connection.close().syncUninterruptibly();
        assertThat(admission.isIdle()).isFalse();

        pendingItem.tryEmitValue(new byte[1]).orThrow();
        assertThat(admission.isIdle()).isTrue();
    }

    @Test
    void rejectsAdminRouteAtStartup() {
        assertThatThrownBy(() -> createDispatcher(new AdminController()))
                .rootCause()
                .hasMessageContainingAll("getSecret", "outside /admin");
    }

    private void receiveText(String text) {
        connection.writeInbound(Unpooled.copiedBuffer(text.replace("\n", "\r\n"), UTF_8));
    }

    private String readOutput() {
        StringBuilder text = new StringBuilder();
        while (connection.readOutbound() instanceof ByteBuf bytes) {
            text.append(bytes.toString(UTF_8));
            bytes.release();
        }
        return text.toString();
    }
}
