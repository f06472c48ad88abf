package dev.storefront.mock;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.concurrent.TimeUnit;

/** Handles one connection: delays each response and applies idle_close_ms. HTTP pipelining is not supported. */
@SuppressWarnings("FutureReturnValueIgnored") // Write failures reach exceptionCaught; timers are never cancelled.
final class HttpConnectionHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final MockRequestHandler requestHandler;
    private final FaultInjector faultInjector;
    private Runnable faultListener = () -> {};
    private long requestCount;
    private long responseCount;

    HttpConnectionHandler(MockRequestHandler requestHandler, FaultInjector faultInjector) {
        this.requestHandler = requestHandler;
        this.faultInjector = faultInjector;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        faultListener = () -> scheduleIdleClose(context);
        faultInjector.addListener(faultListener);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        faultInjector.removeListener(faultListener);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        requestCount++;
        boolean keepAlive = request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request);
        MockRequestHandler.MockResponse response = requestHandler.handleRequest(request);
        if (response.delayMicros() == 0) {
            sendResponse(context, response, keepAlive);
        } else {
            context.executor()
                    .schedule(
                            () -> sendResponse(context, response, keepAlive),
                            response.delayMicros(),
                            TimeUnit.MICROSECONDS);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }

    private void sendResponse(
            ChannelHandlerContext context, MockRequestHandler.MockResponse response, boolean keepAlive) {
        FullHttpResponse httpResponse = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, response.status(), Unpooled.wrappedBuffer(response.body()));
        httpResponse
                .headers()
                .add(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .addInt(HttpHeaderNames.CONTENT_LENGTH, httpResponse.content().readableBytes());
        responseCount++;
        if (keepAlive) {
            context.writeAndFlush(httpResponse, context.voidPromise());
            scheduleIdleClose(context);
        } else {
            HttpUtil.setKeepAlive(httpResponse, false);
            context.writeAndFlush(httpResponse).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void scheduleIdleClose(ChannelHandlerContext context) {
        FaultConfiguration faults = faultInjector.getFaults();
        Integer idleMs = faults.idleCloseMs();
        if (idleMs == null || requestCount != responseCount) {
            return;
        }
        long requestCountAtSchedule = requestCount;
        Runnable closeIfIdle = () -> {
            if (requestCount == requestCountAtSchedule && faults.equals(faultInjector.getFaults())) {
                context.close();
            }
        };
        context.executor().schedule(closeIfIdle, idleMs, TimeUnit.MILLISECONDS);
    }
}
