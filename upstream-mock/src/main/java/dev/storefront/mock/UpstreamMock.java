package dev.storefront.mock;

import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The mock's two servers. Their ports open only once the catalog is indexed. */
public final class UpstreamMock implements AutoCloseable {
    private static final int MAX_BODY_BYTES = 2 << 20;
    private static final int SHUTDOWN_TIMEOUT_SECONDS = 10;

    private final MockSettings settings;
    private final SearchIndexRefresher indexRefresher;
    private final EventLoopGroup eventLoop;
    // Closed explicitly, because an event loop that shuts down without a quiet period may leave its sockets open.
    private final ChannelGroup httpChannels = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);
    private final int httpPort;
    private final Server grpcServer;

    private UpstreamMock(MockSettings settings) {
        this.settings = settings;
        indexRefresher = new SearchIndexRefresher(settings.database().dataSource());
        eventLoop = Transport.createEventLoop();
        FaultInjector faultInjector = new FaultInjector(settings.latencyMs(), settings.jitterMs());
        WarehouseService warehouse = new WarehouseService(faultInjector, eventLoop);
        try {
            httpPort = startHttpServer(new MockRequestHandler(indexRefresher, warehouse, faultInjector), faultInjector);
            grpcServer = startGrpcServer(settings, eventLoop, warehouse);
        } catch (RuntimeException e) {
            releaseResources(httpChannels, indexRefresher, eventLoop);
            throw e;
        }
    }

    /** Starts with the environment variables in {@code env}. Port 0 selects an ephemeral port. */
    public static UpstreamMock start(Map<String, String> env) {
        return new UpstreamMock(MockSettings.fromEnvironment(env));
    }

    public static void main(String[] args) {
        try {
            UpstreamMock mock = start(System.getenv());
            System.out.println("Mock upstream at " + mock.url() + ", warehouse at " + mock.inventoryAddress());
        } catch (IllegalArgumentException | IllegalStateException e) {
            System.err.println("upstream-mock: " + e.getMessage());
            System.exit(1);
        }
    }

    /** The value for UPSTREAM_URL. */
    public String url() {
        return "http://" + settings.host() + ":" + httpPort;
    }

    /** The value for INVENTORY_URL. */
    public String inventoryAddress() {
        return settings.host() + ":" + grpcServer.getPort();
    }

    @Override
    public void close() {
        try {
            grpcServer.shutdownNow().awaitTermination(SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        releaseResources(httpChannels, indexRefresher, eventLoop);
    }

    private static void releaseResources(
            ChannelGroup httpChannels, SearchIndexRefresher indexRefresher, EventLoopGroup eventLoop) {
        httpChannels.close().awaitUninterruptibly();
        indexRefresher.close();
        eventLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private int startHttpServer(MockRequestHandler requestHandler, FaultInjector faultInjector) {
        ChannelFuture bindFuture = Transport.createServerBootstrap(eventLoop)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        httpChannels.add(channel);
                        channel.pipeline()
                                .addLast(new HttpServerCodec())
                                .addLast(new HttpObjectAggregator(MAX_BODY_BYTES))
                                .addLast(new HttpConnectionHandler(requestHandler, faultInjector));
                    }
                })
                .bind(settings.host(), settings.port())
                .awaitUninterruptibly();
        if (!bindFuture.isSuccess()) {
            throw createBindException("PORT", settings.port(), bindFuture.cause());
        }
        httpChannels.add(bindFuture.channel());
        return ((InetSocketAddress) bindFuture.channel().localAddress()).getPort();
    }

    private static Server startGrpcServer(MockSettings settings, EventLoopGroup eventLoop, WarehouseService warehouse) {
        try {
            return NettyServerBuilder.forAddress(new InetSocketAddress(settings.host(), settings.grpcPort()))
                    .bossEventLoopGroup(eventLoop)
                    .workerEventLoopGroup(eventLoop)
                    .channelType(Transport.SERVER_CHANNEL_TYPE)
                    .directExecutor()
                    // A static window: auto-tuning sends a ping every few calls.
                    .flowControlWindow(NettyServerBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                    .addService(warehouse)
                    .build()
                    .start();
        } catch (IOException e) {
            throw createBindException("GRPC_PORT", settings.grpcPort(), e);
        }
    }

    private static IllegalStateException createBindException(String setting, int port, Throwable cause) {
        return new IllegalStateException("Cannot listen on " + setting + " " + port + ": " + cause.getMessage(), cause);
    }
}
