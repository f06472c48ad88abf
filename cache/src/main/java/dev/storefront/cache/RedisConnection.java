package dev.storefront.cache;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisReadOnlyException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/**
 * One Redis connection on one event loop. After a failure it is unavailable, and requests bypass it, until a ping or a
 * reconnect succeeds. With Sentinel, each reconnect resolves the master again.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Results are handled in the callbacks.
public final class RedisConnection {
    private static final Logger log = LoggerFactory.getLogger(RedisConnection.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    private static final SetArgs TIME_TO_LIVE = SetArgs.Builder.ex(Duration.ofMinutes(10));
    private static final long PING_TIMEOUT_MS = 1000;
    private static final long RECONNECT_DELAY_MS = 500;

    private final RedisClient client;
    private final RedisURI uri;
    private final EventLoop eventLoop;
    private final long readTimeoutMillis;
    private final AtomicReference<@Nullable StatefulRedisConnection<String, byte[]>> activeConnection =
            new AtomicReference<>();
    private final CompletableFuture<Void> firstAttempt = new CompletableFuture<>();
    private volatile boolean closed;
    private volatile boolean outageLogged;

    RedisConnection(RedisClient client, RedisURI uri, EventLoop eventLoop, Duration readTimeout) {
        this.client = client;
        this.uri = uri;
        this.eventLoop = eventLoop;
        readTimeoutMillis = readTimeout.toMillis();
        connect();
    }

    boolean isAvailable() {
        return activeConnection.get() != null;
    }

    boolean isOnCurrentEventLoop() {
        return eventLoop.inEventLoop();
    }

    /** Completes when the first connection attempt has succeeded or failed. */
    CompletableFuture<Void> getFirstAttempt() {
        return firstAttempt;
    }

    /** Emits one element for each key: its bytes, or null if it is absent or the read fails or times out. */
    Mono<byte[] @Nullable []> getAll(String[] keys) {
        StatefulRedisConnection<String, byte[]> connection = activeConnection.get();
        if (connection == null) {
            return Mono.just(new byte[keys.length][]);
        }
        CompletableFuture<byte[] @Nullable []> result = new CompletableFuture<>();
        Future<?> timeout = eventLoop.schedule(
                () -> {
                    suspendAndPing(connection);
                    result.complete(new byte[keys.length][]);
                },
                readTimeoutMillis,
                MILLISECONDS);
        sendRead(connection.async(), keys).whenComplete((values, error) -> {
            timeout.cancel(false);
            if (error != null) {
                suspendAndPing(connection);
            }
            result.complete(error == null ? values : new byte[keys.length][]);
        });
        return Mono.fromFuture(result, true);
    }

    private static CompletionStage<byte[] @Nullable []> sendRead(
            RedisAsyncCommands<String, byte[]> commands, String[] keys) {
        if (keys.length == 1) {
            return commands.get(keys[0]).thenApply(value -> new byte[][] {value});
        }
        return commands.mget(keys).thenApply(entries -> {
            byte[] @Nullable [] values = new byte[keys.length][];
            Arrays.setAll(values, i -> entries.get(i).getValueOrElse(null));
            return values;
        });
    }

    /** Sends one SET for each entry, in one write. */
    void setAll(Map<String, byte[]> entries) {
        StatefulRedisConnection<String, byte[]> connection = activeConnection.get();
        if (connection == null || entries.isEmpty()) {
            return;
        }
        List<AsyncCommand<String, byte[], String>> commands = new ArrayList<>(entries.size());
        entries.forEach((key, value) -> {
            CommandArgs<String, byte[]> arguments =
                    new CommandArgs<>(CODEC).addKey(key).addValue(value);
            TIME_TO_LIVE.build(arguments);
            commands.add(new AsyncCommand<>(new Command<>(CommandType.SET, new StatusOutput<>(CODEC), arguments)));
        });
        commands.getLast().whenComplete((_, error) -> {
            // Redis at maxmemory rejects writes but still serves reads; only a demoted master needs a reconnect.
            if (error instanceof RedisReadOnlyException && activeConnection.compareAndSet(connection, null)) {
                reconnect(connection, error);
            }
        });
        connection.dispatch(commands);
    }

    private void suspendAndPing(StatefulRedisConnection<String, byte[]> connection) {
        if (!activeConnection.compareAndSet(connection, null)) {
            return;
        }
        Future<?> timeout = eventLoop.schedule(connection::closeAsync, PING_TIMEOUT_MS, MILLISECONDS);
        connection.async().ping().whenComplete((pong, error) -> {
            timeout.cancel(false);
            if (error == null) {
                activeConnection.set(connection);
            } else {
                reconnect(connection, error);
            }
        });
    }

    private void reconnect(StatefulRedisConnection<String, byte[]> connection, Throwable cause) {
        connection.closeAsync();
        scheduleConnect(cause);
    }

    private void connect() {
        client.connectAsync(CODEC, uri).whenComplete((connection, error) -> {
            if (error != null) {
                scheduleConnect(error);
            } else {
                activeConnection.set(connection);
                if (outageLogged) {
                    outageLogged = false;
                    log.info("Redis is available again");
                }
            }
            firstAttempt.complete(null);
        });
    }

    private void scheduleConnect(Throwable cause) {
        if (closed) {
            return;
        }
        if (!outageLogged) {
            outageLogged = true;
            Throwable rootCause = cause;
            while (rootCause.getCause() != null) {
                rootCause = rootCause.getCause();
            }
            log.warn("Redis is unavailable, so reads fall back to Postgres: {}", rootCause.toString());
        }
        eventLoop.schedule(this::connect, RECONNECT_DELAY_MS, MILLISECONDS);
    }

    void close() {
        closed = true;
        activeConnection.set(null);
        client.shutdownAsync();
    }
}
