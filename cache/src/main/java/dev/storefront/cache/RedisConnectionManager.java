package dev.storefront.cache;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timer;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.Future;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Configures Lettuce with one connection per event loop of the service, so that a read never switches threads. */
public final class RedisConnectionManager implements AutoCloseable {
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration READ_TIMEOUT = Duration.ofMillis(100);
    private static final int MAX_QUEUED_COMMANDS = 16_384;

    private final List<RedisConnection> connections = new ArrayList<>();
    // Lettuce uses the timer only for handshakes, and every tick wakes a thread.
    private final Timer timer =
            new HashedWheelTimer(new DefaultThreadFactory("redis-timer", true), 500, TimeUnit.MILLISECONDS, 8);

    /** Throws {@link IllegalArgumentException} with a one-line message that does not contain the password. */
    public static RedisURI parseUrl(String url) {
        try {
            RedisURI uri = RedisURI.create(url);
            uri.setTimeout(HANDSHAKE_TIMEOUT);
            // Lettuce applies the URL's password only to the master. Try each sentinel without it and with it.
            for (RedisURI sentinel : List.copyOf(uri.getSentinels())) {
                sentinel.setTimeout(HANDSHAKE_TIMEOUT);
                RedisURI withPassword = RedisURI.builder(sentinel).build();
                withPassword.applyAuthentication(uri);
                uri.getSentinels().add(withPassword);
            }
            return uri;
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new IllegalArgumentException("REDIS_URL is not of the form redis[s]://user:password@host:port/db"
                    + " or redis-sentinel://password@host:port,host:port/db#master");
        }
    }

    public RedisConnectionManager(RedisURI uri, @Nullable Path trustedCertificates, EventLoopGroup eventLoops) {
        this(uri, trustedCertificates, eventLoops, READ_TIMEOUT);
    }

    RedisConnectionManager(
            RedisURI uri, @Nullable Path trustedCertificates, EventLoopGroup eventLoops, Duration readTimeout) {
        ClientOptions.Builder options = ClientOptions.builder()
                .autoReconnect(false)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(MAX_QUEUED_COMMANDS)
                .maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(HANDSHAKE_TIMEOUT)
                        .build());
        if (trustedCertificates != null) {
            options.sslOptions(SslOptions.builder()
                    .trustManager(trustedCertificates.toFile())
                    .build());
        }
        for (EventExecutor executor : eventLoops) {
            EventLoop eventLoop = (EventLoop) executor;
            RedisClient client = RedisClient.create(ClientResources.builder()
                    .eventLoopGroupProvider(new SharedEventLoopProvider(eventLoop))
                    .eventExecutorGroup(eventLoop)
                    .timer(timer)
                    .commandLatencyRecorder(CommandLatencyRecorder.disabled())
                    .build());
            client.setOptions(options.build());
            connections.add(new RedisConnection(client, uri, eventLoop, readTimeout));
        }
    }

    public List<RedisConnection> getConnections() {
        return connections;
    }

    /** Completes when each connection has either connected or failed once. */
    public Mono<Void> awaitFirstAttempts() {
        return Mono.fromFuture(
                CompletableFuture.allOf(connections.stream()
                        .map(RedisConnection::getFirstAttempt)
                        .toArray(CompletableFuture<?>[]::new)),
                true);
    }

    @Override
    public void close() {
        connections.forEach(RedisConnection::close);
        timer.stop();
    }

    private record SharedEventLoopProvider(EventLoop eventLoop) implements EventLoopGroupProvider {
        @Override
        @SuppressWarnings("unchecked") // Lettuce uses the result only as an EventLoopGroup.
        public <T extends EventLoopGroup> T allocate(Class<T> type) {
            return (T) eventLoop;
        }

        @Override
        public int threadPoolSize() {
            return 1;
        }

        @Override
        public Future<Boolean> release(EventExecutorGroup group, long quietPeriod, long timeout, TimeUnit unit) {
            return eventLoop.newSucceededFuture(true);
        }

        @Override
        public Future<Boolean> shutdown(long quietPeriod, long timeout, TimeUnit unit) {
            return eventLoop.newSucceededFuture(true);
        }
    }
}
