package dev.storefront.mock;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;

/** The Netty transport: epoll where it is available, otherwise NIO. */
final class Transport {
    static final Class<? extends ServerChannel> SERVER_CHANNEL_TYPE =
            Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class;
    private static final int MAX_ACCEPT_BATCH_SIZE = 256;

    private Transport() {}

    static EventLoopGroup createEventLoop() {
        return new MultiThreadIoEventLoopGroup(
                1, Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** By default epoll accepts one connection per loop iteration, which delays a client whose pool is growing. */
    static ServerBootstrap createServerBootstrap(EventLoopGroup eventLoop) {
        return new ServerBootstrap()
                .group(eventLoop)
                .channel(SERVER_CHANNEL_TYPE)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new ServerChannelRecvByteBufAllocator()
                                .respectMaybeMoreData(false)
                                .maxMessagesPerRead(MAX_ACCEPT_BATCH_SIZE));
    }
}
