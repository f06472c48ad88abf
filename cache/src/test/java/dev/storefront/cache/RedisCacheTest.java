package dev.storefront.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.launcher.TestServers;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** All instances share one connection, so a read is ordered after every earlier write. */
class RedisCacheTest {
    // A read that timed out would be indistinguishable from a miss.
    private static final Duration READ_TIMEOUT = Duration.ofMinutes(1);

    private final EventLoopGroup eventLoops =
            new DefaultEventLoopGroupProvider(1).allocate(Transports.eventLoopGroupClass());
    private final RedisConnectionManager redis = new RedisConnectionManager(
            RedisConnectionManager.parseUrl(TestServers.redisUrl()), null, eventLoops, READ_TIMEOUT);
    private final String epoch = UUID.randomUUID().toString();

    private final class Instance {
        final CatalogVersionTracker versionTracker = new CatalogVersionTracker(() -> 0);
        final RedisCache cache = new RedisCache(versionTracker, redis.getConnections(), "java");

        Instance(String epoch, long version) {
            versionTracker.advance(epoch, version, null, 0);
            await().until(cache::isAvailable);
        }

        String readValue(String loaderValue) {
            return new String(
                    cache.get("product:1", () -> Mono.just(loaderValue.getBytes(UTF_8)))
                            .block(),
                    UTF_8);
        }

        void storeValue(String value) {
            assertThat(readValue(value)).isEqualTo(value);
            assertThat(readValue("unused")).isEqualTo(value);
        }
    }

    @AfterEach
    void closeConnections() {
        redis.close();
        var _ = eventLoops.shutdownGracefully();
    }

    @Test
    void storesVersionAndPayloadUnderDocumentedKeyForTenMinutes() {
        new Instance(epoch, 0x0102).storeValue("{}");

        try (RedisClient client = RedisClient.create(TestServers.redisUrl())) {
            RedisCommands<String, String> commands = client.connect().sync();
            String key = "storefront:" + epoch + ":java:product:1";
            assertThat(commands.get(key).getBytes(UTF_8)).containsExactly(0, 0, 0, 0, 0, 0, 1, 2, '{', '}');
            assertThat(commands.ttl(key)).isBetween(500L, 600L);
        }
    }

    @Test
    void loadsOnlyMissingAndInvalidatedKeysOfBatch() {
        Instance instance = new Instance(epoch, 1);
        List<List<Integer>> loadedBatches = new ArrayList<>();
        Function<List<Integer>, Map<Integer, byte[]>> reader = ids -> instance.cache
                .getAll(ids, id -> "product:" + id, missingIds -> {
                    loadedBatches.add(missingIds);
                    return Flux.fromIterable(missingIds).filter(id -> id != 4).collectMap(id -> id, id ->
                            new byte[] {id.byteValue(), (byte) loadedBatches.size()});
                })
                .block();
        assertThat(reader.apply(List.of(1, 2))).containsOnlyKeys(1, 2);
        instance.versionTracker.advance(epoch, 2, List.of("product:2"), 0);

        Map<Integer, byte[]> values = reader.apply(List.of(4, 3, 2, 1));

        assertThat(loadedBatches).containsExactly(List.of(1, 2), List.of(4, 3, 2));
        assertThat(values).containsOnlyKeys(1, 2, 3);
        assertThat(values.get(1)).containsExactly(1, 1);
        assertThat(values.get(2)).containsExactly(2, 2);
        assertThat(values.get(3)).containsExactly(3, 2);
    }

    @Test
    void sharesEntriesOnlyWithinOneEpoch() {
        new Instance(epoch, 1).storeValue("cached");

        assertThat(new Instance(epoch, 1).readValue("unused")).isEqualTo("cached");
        assertThat(new Instance("other-" + epoch, 1).readValue("loaded")).isEqualTo("loaded");
    }

    @Test
    void doesNotServeStaleEntryWrittenAfterInvalidation() {
        Instance stale = new Instance(epoch, 1);
        Instance current = new Instance(epoch, 1);
        Sinks.One<byte[]> slowLoader = Sinks.one();
        CompletableFuture<byte[]> slowRead =
                stale.cache.get("product:1", slowLoader::asMono).toFuture();
        await().until(() -> slowLoader.currentSubscriberCount() == 1);

        current.versionTracker.advance(epoch, 2, List.of("product:1"), 0);
        current.storeValue("new");
        slowLoader.tryEmitValue("old".getBytes(UTF_8)).orThrow();
        slowRead.join();

        assertThat(stale.readValue("unused")).as("the stale entry is in Redis").isEqualTo("old");
        assertThat(current.readValue("reloaded")).isEqualTo("reloaded");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void doesNotServeEntryWhoseVersionCannotBeValidated(long entryVersion) {
        new Instance(epoch, entryVersion).storeValue("cached");

        assertThat(new Instance(epoch, 2).readValue("loaded")).isEqualTo("loaded");
    }
}
