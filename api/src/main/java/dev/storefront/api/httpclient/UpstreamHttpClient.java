package dev.storefront.api.httpclient;

import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Sends requests from the caller's event loop with Netty's HTTP codec, which uses less CPU than Reactor Netty's client
 * (docs/performance.md). A cancelled request runs to completion, so that its connection can be reused.
 */
public final class UpstreamHttpClient implements AutoCloseable {
    private final List<HttpConnectionPool> pools = new ArrayList<>();
    private final AsciiString hostHeader;
    private final String basePath;
    private final HttpExchange.Timers timers;

    public UpstreamHttpClient(URI baseUrl, EventLoopGroup loops, MeterRegistry meters) {
        ConnectionFactory connectionFactory = new ConnectionFactory(baseUrl, loops);
        loops.forEach(loop -> pools.add(new HttpConnectionPool(connectionFactory, (EventLoop) loop)));
        hostHeader = AsciiString.cached(baseUrl.getRawAuthority());
        basePath = baseUrl.getRawPath();
        timers = new HttpExchange.Timers(
                meters.timer("upstream.calls", "outcome", "answered"),
                meters.timer("upstream.calls", "outcome", "failed"));
    }

    /** Fails with {@code upstream_failed} or {@code upstream_timeout}, or with the reader's {@code DomainException}. */
    public <T> Mono<T> send(UpstreamRequest request, ResponseReader<T> reader) {
        return Mono.create(sink -> {
            HttpConnectionPool pool = selectPool();
            HttpExchange<T> exchange =
                    new HttpExchange<>(pool, toNettyRequest(request), request.idempotent(), reader, sink, timers);
            if (pool.loop.inEventLoop()) {
                exchange.start();
            } else {
                pool.loop.execute(exchange::start);
            }
        });
    }

    private HttpConnectionPool selectPool() {
        for (HttpConnectionPool pool : pools) {
            if (pool.loop.inEventLoop()) {
                return pool;
            }
        }
        return pools.getFirst();
    }

    private FullHttpRequest toNettyRequest(UpstreamRequest request) {
        // An unreleasable heap buffer needs no cleanup if the request is never written, and can be written twice.
        ByteBuf body = request.body().length == 0
                ? Unpooled.EMPTY_BUFFER
                : Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(request.body()));
        FullHttpRequest message =
                new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, request.method(), basePath + request.target(), body);
        message.headers().add(HttpHeaderNames.HOST, hostHeader);
        request.headers().forEach(message.headers()::add);
        if (!request.method().equals(HttpMethod.GET)) {
            message.headers().addInt(HttpHeaderNames.CONTENT_LENGTH, request.body().length);
        }
        return message;
    }

    @Override
    public void close() {
        pools.forEach(pool -> pool.loop.execute(pool::close));
    }
}
