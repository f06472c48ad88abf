package dev.storefront.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConnectionEvictorTest {
    private static final String REQUEST = "GET / HTTP/1.1\r\nHost: a\r\n\r\n";
    private static final String POST_HEAD = "POST / HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n";

    private final ConnectionEvictor evictor = new ConnectionEvictor(100, 1 << 20);
    private final List<EmbeddedChannel> connections = new ArrayList<>();

    @AfterEach
    void releaseBuffers() {
        connections.forEach(connection -> {
            connection.releaseInbound();
            connection.releaseOutbound();
            connection.close().syncUninterruptibly();
            connection.releaseInbound();
        });
    }

    static List<String> listStalledInputs() {
        return List.of(
                "GET / HTTP/1.1\r\nCookie: " + "a".repeat(16_000),
                REQUEST + "GET / HTTP/1.1\r\n" + "a:b\r\n".repeat(2000),
                POST_HEAD + "{",
                REQUEST.repeat(100));
    }

    @ParameterizedTest
    @MethodSource("listStalledInputs")
    void closesOldestStalledConnectionsAndNoOthers(String stalledInput) {
        EmbeddedChannel processing = openConnection(REQUEST);
        EmbeddedChannel idle = openConnection("");
        List<EmbeddedChannel> stalled =
                Stream.generate(() -> openConnection(stalledInput)).limit(60).toList();

        assertThat(stalled.getFirst().isOpen()).isFalse();
        assertThat(stalled.getLast().isOpen()).isTrue();
        assertThat(stalled.stream().filter(Channel::isOpen)).hasSizeLessThanOrEqualTo(32);
        assertThat(List.of(processing, idle)).allMatch(Channel::isOpen);
    }

    @Test
    void keepsUploadThatMakesProgress() {
        EmbeddedChannel upload = openConnection(POST_HEAD);
        for (int i = 0; i < 90; i++) {
            openConnection(POST_HEAD + "{");
            receiveText(upload, " ".repeat(2000));
        }
        assertThat(upload.isOpen()).isTrue();
        assertThat(connections.get(1).isOpen()).isFalse();
    }

    @Test
    void retainsNothingAfterManyCompleteRequests() {
        EmbeddedChannel connection = openConnection("");
        for (int i = 0; i < 100; i++) {
            receiveText(
                    connection,
                    "POST / HTTP/1.1\r\nA: b\r\nC:d\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n");
            connection.writeOutbound(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK));
        }
        assertThat(connection.pipeline().get(ConnectionMemoryHandler.class).estimateRetainedBytes())
                .isZero();
    }

    @Test
    void closesIdleConnectionsToAdmitNewOnes() {
        EmbeddedChannel processing = openConnection(REQUEST);
        for (int i = 0; i < 300; i++) {
            assertThat(openConnection("").isOpen()).isTrue();
        }
        assertThat(processing.isOpen()).isTrue();
        assertThat(connections.stream().filter(Channel::isOpen)).hasSizeBetween(90, 100);
    }

    private EmbeddedChannel openConnection(String input) {
        EmbeddedChannel connection = new EmbeddedChannel();
        ConnectionTimeoutHandler state = new ConnectionTimeoutHandler();
        ConnectionMemoryHandler memory = new ConnectionMemoryHandler(connection, state, evictor);
        connection.pipeline().addLast(memory.inputCounter, new HttpServerCodec(8192, 16_384, 8192), memory, state);
        connections.add(connection);
        receiveText(connection, input);
        return connection;
    }

    private static void receiveText(EmbeddedChannel connection, String text) {
        connection.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
    }
}
