package dev.storefront.api.web;

import dev.storefront.api.eventloop.EventLoops;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** The server's socket options, protocol limits and connection-level handlers. */
@Component
@Order(0) // Before customizers that add a handler after LAST_HANDLER_NAME.
public final class HttpServerConfigurer implements NettyServerCustomizer {
    /** The last handler that sees every decoded request before Reactor Netty does. */
    public static final String LAST_HANDLER_NAME = "connectionTimeout";

    private static final int MAX_REQUEST_LINE_BYTES = 8 * 1024;
    private static final int MAX_HEADER_BYTES = 16 * 1024;
    private static final int MAX_CONNECTIONS = 20_000;
    // A third of the direct memory limit in bin/jvm.options.
    private static final long MAX_STALLED_BYTES = 32L << 20;
    private static final long MAX_UNSENT_SOCKET_BYTES = 32 * 1024;

    private final EventLoopGroup loops;

    HttpServerConfigurer(EventLoops loops) {
        this.loops = loops.getGroup();
    }

    @Override
    public HttpServer apply(HttpServer server) {
        AcceptBatchLimiter acceptLimiter = new AcceptBatchLimiter(System::nanoTime);
        ConnectionEvictor evictor = new ConnectionEvictor(MAX_CONNECTIONS, MAX_STALLED_BYTES);
        // Without this option, the kernel buffers megabytes for each client that does not read.
        HttpServer limitedServer = Epoll.isAvailable()
                ? server.childOption(EpollChannelOption.TCP_NOTSENT_LOWAT, MAX_UNSENT_SOCKET_BYTES)
                : server;
        return limitedServer
                .runOn(_ -> loops)
                .option(ChannelOption.SO_BACKLOG, 4096)
                .option(ChannelOption.RECVBUF_ALLOCATOR, acceptLimiter.allocator)
                // One read in each iteration, instead of 16, so that large uploads do not delay the other connections.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(1024, 2048, 65_536).maxMessagesPerRead(1))
                .httpRequestDecoder(decoder ->
                        decoder.maxInitialLineLength(MAX_REQUEST_LINE_BYTES).maxHeaderSize(MAX_HEADER_BYTES))
                .doOnChannelInit((_, channel, _) -> {
                    acceptLimiter.registerConnection(channel);
                    ConnectionTimeoutHandler timeouts = new ConnectionTimeoutHandler();
                    ConnectionMemoryHandler memory = new ConnectionMemoryHandler(channel, timeouts, evictor);
                    channel.pipeline()
                            .addBefore(NettyPipeline.HttpCodec, "inputCounter", memory.inputCounter)
                            .addAfter(NettyPipeline.HttpCodec, LAST_HANDLER_NAME, timeouts)
                            .addBefore(LAST_HANDLER_NAME, "connectionMemory", memory)
                            .addBefore(LAST_HANDLER_NAME, "requestTarget", RequestTargetEncoder.INSTANCE);
                });
    }
}
