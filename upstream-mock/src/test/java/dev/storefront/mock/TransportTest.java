package dev.storefront.mock;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TransportTest {
    private static final int NETTY_DEFAULT_MAX_MESSAGES_PER_READ = 16;

    @Test
    void acceptsQueuedConnectionsInOneBatch() throws Exception {
        var counter = new AcceptCounter();
        EventLoopGroup eventLoop = Transport.createEventLoop();
        try {
            Channel server = Transport.createServerBootstrap(eventLoop)
                    .option(ChannelOption.AUTO_READ, false)
                    .handler(counter)
                    .childHandler(new ChannelInboundHandlerAdapter())
                    .bind(InetAddress.getLoopbackAddress(), 0)
                    .sync()
                    .channel();
            var address = (InetSocketAddress) server.localAddress();
            for (int index = 0; index < 4 * NETTY_DEFAULT_MAX_MESSAGES_PER_READ; index++) {
                new Socket(address.getAddress(), address.getPort()).close();
            }

            server.config().setAutoRead(true);

            assertThat(counter.firstBatchSize)
                    .succeedsWithin(Duration.ofMinutes(1))
                    .satisfies(size -> assertThat(size).isGreaterThan(NETTY_DEFAULT_MAX_MESSAGES_PER_READ));
            server.close().sync();
        } finally {
            eventLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
        }
    }

    private static final class AcceptCounter extends ChannelInboundHandlerAdapter {
        final CompletableFuture<Integer> firstBatchSize = new CompletableFuture<>();
        private int acceptedCount;

        @Override
        public void channelRead(ChannelHandlerContext context, Object connection) {
            acceptedCount++;
            ((Channel) connection).unsafe().closeForcibly();
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            firstBatchSize.complete(acceptedCount);
        }
    }
}
