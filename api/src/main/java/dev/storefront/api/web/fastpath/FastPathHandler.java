package dev.storefront.api.web.fastpath;

import dev.storefront.api.web.ConnectionTimeoutHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Takes the common case from Netty's codec: a request for a fast path route, on a keep-alive HTTP/1.1 connection with no
 * other request pending, and with a small body of known length. Everything else (pipelining, Expect, chunked
 * encoding, malformed syntax, a slow reader) is passed on unchanged to Reactor Netty and WebFlux.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection.
final class FastPathHandler extends ChannelInboundHandlerAdapter {
    // No more than ConnectionMemoryHandler counts for a stalled request.
    private static final int MAX_BODY_BYTES = 32 * 1024;

    /** The body is copied as it arrives, so that a slow client retains no read buffers. */
    private record Aggregation(FastPathRoute route, HttpRequest head, ByteBuffer body) {}

    private final FastPathDispatcher dispatcher;
    private final ConnectionTimeoutHandler connectionState;
    // Pipelined messages that arrived behind the request being handled.
    private final Queue<Object> queuedMessages = new ArrayDeque<>(4);
    private @Nullable Aggregation aggregation;
    private boolean awaitingResponse;

    FastPathHandler(FastPathDispatcher dispatcher, ConnectionTimeoutHandler connectionState) {
        this.dispatcher = dispatcher;
        this.connectionState = connectionState;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(true);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (awaitingResponse) {
            queuedMessages.add(message);
            context.channel().config().setAutoRead(false);
            return;
        }
        if (message instanceof HttpRequest request && isEligible(context, request)) {
            FastPathRoute route = dispatcher.findRoute(request);
            if (route != null) {
                aggregation =
                        new Aggregation(route, request, ByteBuffer.allocate(HttpUtil.getContentLength(request, 0)));
                enableAutoRead(context);
                return;
            }
        }
        if (aggregation != null && message instanceof HttpContent chunk) {
            aggregateChunk(context, aggregation, chunk);
        } else {
            context.fireChannelRead(message);
        }
    }

    private void aggregateChunk(ChannelHandlerContext context, Aggregation request, HttpContent chunk) {
        if (chunk.content().isReadable()) {
            request.body().put(chunk.content().nioBuffer());
        }
        chunk.release();
        if (chunk instanceof LastHttpContent && chunk.decoderResult().isSuccess()) {
            aggregation = null;
            awaitingResponse = true;
            dispatcher.dispatch(
                    request.route(),
                    request.head(),
                    request.body().array(),
                    context.executor(),
                    response -> writeResponse(context, response));
        }
    }

    private boolean isEligible(ChannelHandlerContext context, HttpRequest request) {
        HttpHeaders headers = request.headers();
        return request.decoderResult().isSuccess()
                && HttpUtil.getContentLength(request, 0L) <= MAX_BODY_BYTES
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && !headers.contains(HttpHeaderNames.TRANSFER_ENCODING)
                && !headers.contains(HttpHeaderNames.EXPECT)
                && connectionState.getPendingRequestCount() == 1
                && context.channel().isWritable();
    }

    /** After a WebFlux request, Reactor Netty leaves the channel reading only on its own demand. */
    private static void enableAutoRead(ChannelHandlerContext context) {
        if (!context.channel().config().isAutoRead()) {
            context.channel().config().setAutoRead(true);
        }
    }

    private void writeResponse(ChannelHandlerContext context, FullHttpResponse response) {
        context.writeAndFlush(response, context.voidPromise());
        awaitingResponse = false;
        enableAutoRead(context);
        if (!queuedMessages.isEmpty()) {
            forwardQueuedMessages(context);
            context.fireChannelReadComplete();
        }
    }

    private void forwardQueuedMessages(ChannelHandlerContext context) {
        while (!queuedMessages.isEmpty()) {
            context.fireChannelRead(queuedMessages.remove());
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        queuedMessages.forEach(ReferenceCountUtil::release);
        queuedMessages.clear();
    }
}
