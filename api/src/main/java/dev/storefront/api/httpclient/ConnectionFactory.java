package dev.storefront.api.httpclient;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.resolver.dns.DnsAddressResolverGroup;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.util.NetUtil;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;

/** Opens connections to the upstream without blocking, checking its certificate and name when the URL is https. */
final class ConnectionFactory {
    private static final int MAX_RESPONSE_BYTES = 4 << 20;

    private final Bootstrap template = new Bootstrap();
    private final String host;
    private final int port;
    private final @Nullable SslContext tls;

    ConnectionFactory(URI url, EventLoopGroup loops) {
        boolean secure = url.getScheme().equals("https");
        // Not getHost(), which is null for a name with an underscore.
        String[] hostAndPort = url.getRawAuthority().split(":(?=[0-9]+$)", 2);
        host = hostAndPort[0].replaceAll("[\\[\\]]", "");
        port = hostAndPort.length == 2 ? Integer.parseInt(hostAndPort[1]) : secure ? 443 : 80;
        tls = secure ? createTlsContext() : null;

        LoopResources transport = useNative -> loops;
        template.channelFactory(() -> transport.onChannel(SocketChannel.class, loops))
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0); // The exchange's timeout covers it.
        if (NetUtil.createByteArrayFromIpAddressString(host) != null) {
            template.remoteAddress(new InetSocketAddress(host, port)).disableResolver();
        } else {
            template.remoteAddress(InetSocketAddress.createUnresolved(host, port))
                    .resolver(new DnsAddressResolverGroup(new DnsNameResolverBuilder()
                            .datagramChannelType(transport.onChannelClass(DatagramChannel.class, loops))
                            .socketChannelType(transport.onChannelClass(SocketChannel.class, loops))
                            .ttl(0, 10)));
        }
    }

    ChannelFuture connect(EventLoop loop, ChannelHandler responseHandler) {
        return template.clone(loop)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc(), host, port));
                        }
                        channel.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_RESPONSE_BYTES),
                                        responseHandler);
                    }
                })
                .connect();
    }

    private static SslContext createTlsContext() {
        try {
            return SslContextBuilder.forClient()
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
