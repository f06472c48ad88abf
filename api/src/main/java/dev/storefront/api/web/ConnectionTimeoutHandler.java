package dev.storefront.api.web;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection that is idle, sends its headers or body too slowly, or does not read its responses. It checks
 * periodically, whereas Reactor Netty's timeouts add and remove a handler and a timer for each request.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on the result of a write or close here.
public final class ConnectionTimeoutHandler extends ChannelDuplexHandler {
    private static final int CHECK_INTERVAL_SECONDS = 5;
    // Longer than the 60 s idle timeout of most load balancers, so that they never reuse a closing connection.
    private static final int IDLE_TIMEOUT_SECONDS = 75;
    private static final int BODY_TIMEOUT_SECONDS = 30;
    private static final int MIN_BODY_BYTES_PER_CHECK = 4096;

    private @Nullable Future<?> checkTask;
    private int pendingRequestCount;
    private boolean receivingBody;
    private boolean informationalResponse;
    private long bytesSinceCheck;
    private int stalledSeconds;

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        checkTask = context.executor()
                .scheduleWithFixedDelay(
                        () -> checkProgress(context), CHECK_INTERVAL_SECONDS, CHECK_INTERVAL_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        if (checkTask != null) {
            checkTask.cancel(false);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest) {
            pendingRequestCount++;
            stalledSeconds = 0;
        }
        if (message instanceof HttpContent content) {
            bytesSinceCheck += content.content().readableBytes();
        }
        receivingBody = !(message instanceof LastHttpContent);
        context.fireChannelRead(message);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof HttpResponse response) {
            informationalResponse = response.status().code() < 200;
        }
        if (message instanceof LastHttpContent && !informationalResponse) {
            pendingRequestCount--;
        }
        stalledSeconds = 0;
        context.write(message, promise);
    }

    /** The number of requests on this connection whose response has not been written completely. */
    public int getPendingRequestCount() {
        return pendingRequestCount;
    }

    boolean isReceivingBody() {
        return receivingBody;
    }

    int getStalledSeconds() {
        return stalledSeconds;
    }

    private void checkProgress(ChannelHandlerContext context) {
        boolean serverIsProcessing =
                pendingRequestCount > 0 && !receivingBody && context.channel().isWritable();
        boolean bodyIsProgressing =
                pendingRequestCount > 0 && receivingBody && bytesSinceCheck >= MIN_BODY_BYTES_PER_CHECK;
        bytesSinceCheck = 0;
        stalledSeconds = serverIsProcessing || bodyIsProgressing ? 0 : stalledSeconds + CHECK_INTERVAL_SECONDS;
        if (stalledSeconds > (receivingBody ? BODY_TIMEOUT_SECONDS : IDLE_TIMEOUT_SECONDS)) {
            context.close();
        }
    }
}
