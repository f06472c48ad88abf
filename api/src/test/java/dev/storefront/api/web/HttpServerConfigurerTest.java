package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.eventloop.EventLoopProperties;
import dev.storefront.api.eventloop.EventLoops;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class HttpServerConfigurerTest {
    @Test
    void acceptsSixteenWaitingConnectionsInOneIteration() throws Exception {
        List<Socket> clients = new ArrayList<>();
        try (EventLoops loops = new EventLoops(new EventLoopProperties(1))) {
            DisposableServer server = new HttpServerConfigurer(loops)
                    .apply(HttpServer.create().host("127.0.0.1"))
                    .bindNow();
            FirstBatchCounter counter = new FirstBatchCounter();
            server.channel().pipeline().addFirst(counter);
            // Connecting on the event loop's thread prevents it from accepting until all clients are waiting.
            loops.getGroup()
                    .submit(() -> {
                        while (clients.size() < 100) {
                            clients.add(new Socket(InetAddress.getLoopbackAddress(), server.port()));
                        }
                        return null;
                    })
                    .get(60, TimeUnit.SECONDS);

            assertThat(counter.batchSize.get(60, TimeUnit.SECONDS)).isEqualTo(16);
        } finally {
            closeAll(clients);
        }
    }

    private static void closeAll(List<Socket> clients) throws IOException {
        for (Socket client : clients) {
            client.close();
        }
    }

    private static final class FirstBatchCounter extends ChannelInboundHandlerAdapter {
        final CompletableFuture<Integer> batchSize = new CompletableFuture<>();
        private int acceptedCount;

        @Override
        public void channelRead(ChannelHandlerContext context, Object connection) {
            acceptedCount++;
            context.fireChannelRead(connection);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            batchSize.complete(acceptedCount);
            context.fireChannelReadComplete();
        }
    }
}
