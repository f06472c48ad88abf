package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConnectionTimeoutHandlerTest {
    private final EmbeddedChannel connection = new EmbeddedChannel();

    @BeforeEach
    void freezeClock() {
        connection.freezeTime();
        connection.pipeline().addLast(new ConnectionTimeoutHandler());
    }

    @AfterEach
    void releaseBuffers() {
        connection.finishAndReleaseAll();
    }

    @Test
    void closesConnectionWhoseHeadersNeverEnd() {
        assertThat(isOpenAfter(75, 0)).isTrue();
        assertThat(isOpenAfter(10, 0)).isFalse();
    }

    @Test
    void startsIdleTimeoutOnlyAfterResponse() {
        receiveRequestHead();
        connection.writeInbound(LastHttpContent.EMPTY_LAST_CONTENT);
        assertThat(isOpenAfter(600, 0)).isTrue();

        connection.writeOutbound(LastHttpContent.EMPTY_LAST_CONTENT);
        assertThat(isOpenAfter(85, 0)).isFalse();
    }

    @Test
    void closesConnectionOnlyWhenUploadRateIsBelowMinimum() {
        receiveRequestHead();
        assertThat(isOpenAfter(600, 10_000)).isTrue();
        assertThat(isOpenAfter(40, 10)).isFalse();
    }

    private void receiveRequestHead() {
        connection.writeInbound(new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/"));
    }

    private boolean isOpenAfter(int seconds, int bytesPerSecond) {
        for (int i = 0; i < seconds && connection.isOpen(); i++) {
            if (bytesPerSecond > 0) {
                connection.writeInbound(new DefaultHttpContent(Unpooled.wrappedBuffer(new byte[bytesPerSecond])));
            }
            connection.advanceTimeBy(1, TimeUnit.SECONDS);
            connection.runPendingTasks();
        }
        return connection.isOpen();
    }
}
