package dev.storefront.api.benchmark.warehouse;

import dev.storefront.warehouse.proto.ReserveReply;
import dev.storefront.warehouse.proto.ReserveRequest;
import dev.storefront.warehouse.proto.WarehouseGrpc;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import java.util.concurrent.TimeUnit;
import reactor.netty.resources.LoopResources;

/** One event loop's connection to the warehouse. Its calls, their deadlines and their responses all run on that loop. */
final class WarehouseChannel {
    private static final int RECONNECT_MS = 200;
    private static final int CONNECT_TIMEOUT_MS = 1000;

    private final EventLoop loop;
    private final ManagedChannel channel;

    WarehouseChannel(String address, EventLoop loop) {
        this.loop = loop;
        LoopResources transport = useNative -> loop;
        channel = NettyChannelBuilder.forTarget("dns:///" + address)
                .eventLoopGroup(loop)
                .channelFactory(() -> transport.onChannel(SocketChannel.class, loop))
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MS)
                .directExecutor()
                .usePlaintext()
                .proxyDetector(target -> null)
                .disableServiceConfigLookUp()
                // Retries would copy every call in case it fails; the caller retries instead, with its request id.
                .disableRetry()
                // A fixed window: tuning it costs a ping for every few calls.
                .flowControlWindow(NettyChannelBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                .build();
        monitorConnectivity(loop, channel);
    }

    boolean isOnCurrentThread() {
        return loop.inEventLoop();
    }

    ClientCall<ReserveRequest, ReserveReply> newCall(CallOptions options) {
        return channel.newCall(WarehouseGrpc.getReserveMethod(), options);
    }

    void executeLater(Runnable task) {
        loop.execute(task);
    }

    void close() {
        channel.shutdownNow();
    }

    /** By default gRPC waits up to two minutes between attempts to connect, and fails every call meanwhile. */
    @SuppressWarnings("FutureReturnValueIgnored") // The timer cannot fail, and stops when the state changes.
    private static void monitorConnectivity(EventLoop loop, ManagedChannel channel) {
        ConnectivityState state = channel.getState(false);
        if (state == ConnectivityState.TRANSIENT_FAILURE) {
            Runnable reconnect = () -> {
                channel.resetConnectBackoff();
                monitorConnectivity(loop, channel);
            };
            loop.schedule(reconnect, RECONNECT_MS, TimeUnit.MILLISECONDS);
        } else if (state != ConnectivityState.SHUTDOWN) {
            channel.notifyWhenStateChanged(state, () -> monitorConnectivity(loop, channel));
        }
    }
}
