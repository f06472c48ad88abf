package dev.storefront.cache;

import dev.storefront.cache.CatalogVersionTracker.VersionSnapshot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The Redis tier, cache-aside. A Redis failure never fails a read. The key is
 * {@code storefront:{epoch}:{targetName}:{invalidationKey}}; the value is an 8-byte big-endian catalog version followed
 * by the payload.
 */
public final class RedisCache {
    private final CatalogVersionTracker versionTracker;
    private final List<RedisConnection> connections;
    private final String targetName;
    private final CacheStatistics statistics = new CacheStatistics();

    /** If {@code connections} is empty, every read calls its loader. */
    public RedisCache(CatalogVersionTracker versionTracker, List<RedisConnection> connections, String targetName) {
        this.versionTracker = versionTracker;
        this.connections = connections;
        this.targetName = targetName;
    }

    /** As {@link #getAll}, for one key. */
    public Mono<byte[]> get(String invalidationKey, Supplier<Mono<byte[]>> loader) {
        return getAll(
                        List.of(invalidationKey),
                        key -> key,
                        _ -> loader.get().map(value -> Map.of(invalidationKey, value)))
                .mapNotNull(values -> values.get(invalidationKey));
    }

    /** Reads Redis once. Calls {@code loader} once for all misses, and writes its values without awaiting the write. */
    public <K> Mono<Map<K, byte[]>> getAll(
            List<K> ids, Function<K, String> invalidationKeyMapper, Function<List<K>, Mono<Map<K, byte[]>>> loader) {
        VersionSnapshot snapshot = versionTracker.getCurrentSnapshot();
        RedisConnection connection = selectConnection();
        if (snapshot == null || connection == null) {
            statistics.bypasses().add(ids.size());
            return loader.apply(ids);
        }
        String[] invalidationKeys = new String[ids.size()];
        String[] keys = new String[ids.size()];
        for (int i = 0; i < keys.length; i++) {
            invalidationKeys[i] = invalidationKeyMapper.apply(ids.get(i));
            keys[i] = formatKey(snapshot, invalidationKeys[i]);
        }
        return connection.getAll(keys).flatMap(entries -> {
            Map<K, byte[]> values = HashMap.newHashMap(keys.length);
            List<K> missingIds = new ArrayList<>();
            for (int i = 0; i < keys.length; i++) {
                byte[] entry = entries[i];
                if (entry != null && isValidEntry(snapshot, invalidationKeys[i], entry)) {
                    values.put(ids.get(i), Arrays.copyOfRange(entry, Long.BYTES, entry.length));
                } else {
                    missingIds.add(ids.get(i));
                }
            }
            statistics.hits().add(values.size());
            if (missingIds.isEmpty()) {
                return Mono.just(values);
            }
            statistics.misses().add(missingIds.size());
            return loader.apply(missingIds).defaultIfEmpty(Map.of()).map(loadedValues -> {
                Map<String, byte[]> newEntries = HashMap.newHashMap(loadedValues.size());
                loadedValues.forEach((id, value) -> newEntries.put(
                        formatKey(snapshot, invalidationKeyMapper.apply(id)), encodeEntry(snapshot, value)));
                connection.setAll(newEntries);
                values.putAll(loadedValues);
                return values;
            });
        });
    }

    private String formatKey(VersionSnapshot snapshot, String invalidationKey) {
        return "storefront:" + snapshot.epoch + ":" + targetName + ":" + invalidationKey;
    }

    private static boolean isValidEntry(VersionSnapshot snapshot, String invalidationKey, byte[] entry) {
        if (entry.length < Long.BYTES) {
            return false;
        }
        long entryVersion = ByteBuffer.wrap(entry).getLong();
        // A later version cannot be validated: it is from an instance that polled more recently, or is foreign data.
        return entryVersion <= snapshot.version && snapshot.isValid(invalidationKey, entryVersion);
    }

    private static byte[] encodeEntry(VersionSnapshot snapshot, byte[] value) {
        return ByteBuffer.allocate(Long.BYTES + value.length)
                .putLong(snapshot.version)
                .put(value)
                .array();
    }

    private @Nullable RedisConnection selectConnection() {
        RedisConnection selected = null;
        for (RedisConnection connection : connections) {
            if (connection.isAvailable() && (selected == null || connection.isOnCurrentEventLoop())) {
                selected = connection;
            }
        }
        return selected;
    }

    public boolean isAvailable() {
        return selectConnection() != null;
    }

    public CacheStatistics getStatistics() {
        return statistics;
    }
}
