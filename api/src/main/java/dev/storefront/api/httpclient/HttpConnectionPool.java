package dev.storefront.api.httpclient;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.concurrent.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One event loop's keep-alive connections to the upstream. Confined to that loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close reaches the connection's handler.
final class HttpConnectionPool {
    private static final int MAX_CONNECTIONS = 8192;
    private static final long IDLE_TIMEOUT_SECONDS = 30;

    final EventLoop loop;
    private final ConnectionFactory connectionFactory;
    // Most recently used first, so that surplus connections reach the idle timeout.
    private final Deque<PooledConnection> idleConnections = new ArrayDeque<>();
    private final byte[] responseBuffer = new byte[16 * 1024];
    private final Future<?> evictionTask;
    private int connectionCount;

    HttpConnectionPool(ConnectionFactory connectionFactory, EventLoop loop) {
        this.connectionFactory = connectionFactory;
        this.loop = loop;
        evictionTask = loop.scheduleWithFixedDelay(
                this::evictIdleConnections, IDLE_TIMEOUT_SECONDS, IDLE_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    void send(HttpExchange<?> exchange) {
        PooledConnection connection = idleConnections.pollFirst();
        if (connection == null) {
            sendOnNewConnection(exchange);
        } else {
            connection.assignExchange(exchange);
            connection.writeRequest(exchange);
        }
    }

    private void sendOnNewConnection(HttpExchange<?> exchange) {
        if (connectionCount >= MAX_CONNECTIONS) {
            exchange.handleFailure(new DomainException(
                    ErrorCode.UNAVAILABLE, "Too many requests to the search or tax service are pending"));
            return;
        }
        PooledConnection connection = new PooledConnection();
        connection.assignExchange(exchange);
        connection.connectFuture.addListener(result -> {
            if (result.isSuccess()) {
                connection.writeRequest(exchange);
            } else {
                connection.handleConnectionLoss(result.cause());
            }
        });
    }

    private void evictIdleConnections() {
        long cutoffNanos = System.nanoTime() - TimeUnit.SECONDS.toNanos(IDLE_TIMEOUT_SECONDS);
        while (!idleConnections.isEmpty() && idleConnections.getLast().lastUsedNanos - cutoffNanos < 0) {
            idleConnections.removeLast().close();
        }
    }

    void close() {
        evictionTask.cancel(false);
        while (!idleConnections.isEmpty()) {
            idleConnections.removeLast().close();
        }
    }

    final class PooledConnection extends SimpleChannelInboundHandler<FullHttpResponse> {
        private final ChannelFuture connectFuture;
        private @Nullable HttpExchange<?> pendingExchange;
        private boolean reused;
        private boolean closed;
        private long lastUsedNanos;

        PooledConnection() {
            connectionCount++;
            connectFuture = connectionFactory.connect(loop, this);
        }

        private void assignExchange(HttpExchange<?> exchange) {
            pendingExchange = exchange;
            exchange.connection = this;
        }

        private void writeRequest(HttpExchange<?> exchange) {
            connectFuture
                    .channel()
                    .writeAndFlush(
                            exchange.getRequest(), connectFuture.channel().voidPromise());
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
            HttpExchange<?> exchange = pendingExchange;
            if (exchange == null || response.decoderResult().isFailure()) {
                handleConnectionLoss(new IllegalStateException("expected one valid HTTP response for each request"));
                return;
            }
            if (response.status().code() < 200) {
                return;
            }
            pendingExchange = null;
            reused = true;
            if (HttpUtil.isKeepAlive(response) && context.channel().isActive()) {
                lastUsedNanos = System.nanoTime();
                idleConnections.addFirst(this);
            } else {
                close();
            }
            ByteBuf content = response.content();
            int length = content.readableBytes();
            byte[] body = length <= responseBuffer.length ? responseBuffer : new byte[length];
            content.getBytes(content.readerIndex(), body, 0, length);
            exchange.handleResponse(response.status().code(), body, length);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            handleConnectionLoss(new PrematureChannelClosureException("the connection closed before the response"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            handleConnectionLoss(cause);
        }

        private void handleConnectionLoss(Throwable cause) {
            HttpExchange<?> exchange = pendingExchange;
            if (exchange == null && !closed) {
                idleConnections.removeLastOccurrence(this);
            }
            close();
            if (exchange == null) {
                return;
            }
            // The upstream may close an idle connection just as it is reused. A new connection has no such race.
            if (reused && exchange.isIdempotent()) {
                sendOnNewConnection(exchange);
            } else {
                exchange.handleFailure(cause);
            }
        }

        void close() {
            pendingExchange = null;
            if (!closed) {
                closed = true;
                connectionCount--;
                if (connectFuture.channel().isRegistered()) {
                    connectFuture.channel().close();
                }
            }
        }
    }
}
