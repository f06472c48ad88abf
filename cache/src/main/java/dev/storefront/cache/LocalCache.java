package dev.storefront.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.storefront.cache.CatalogVersionTracker.VersionSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The in-process tier, bounded in bytes. Concurrent misses share one load, which no subscriber's cancellation stops.
 * Empty results and errors are not cached. All values of one key must have the same type.
 */
public final class LocalCache {
    private static final int ENTRY_OVERHEAD_BYTES = 200;

    private record CacheEntry(String epoch, long entryVersion, Object value, int sizeBytes) {}

    /** A load is versioned like an entry, so a request never joins one that started before an invalidation. */
    private record PendingLoad(String epoch, long entryVersion, CompletableFuture<@Nullable Object> result) {}

    private final CatalogVersionTracker versionTracker;
    private final boolean enabled;
    private final Cache<String, CacheEntry> entries;
    private final Map<String, PendingLoad> pendingLoads = new ConcurrentHashMap<>();
    private final CacheStatistics statistics = new CacheStatistics();

    /** If {@code maxBytes} is 0, every read calls its loader. */
    public LocalCache(CatalogVersionTracker versionTracker, long maxBytes) {
        this.versionTracker = versionTracker;
        enabled = maxBytes > 0;
        entries = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .weigher((String key, CacheEntry entry) -> ENTRY_OVERHEAD_BYTES + 2 * key.length() + entry.sizeBytes())
                .build();
    }

    public boolean isEnabled() {
        return enabled;
    }

    /** Gets or loads the value of {@code key}, which is valid until {@code invalidationKey} changes. */
    public <V> Mono<V> get(String key, String invalidationKey, ToIntFunction<V> weigher, Supplier<Mono<V>> loader) {
        VersionSnapshot snapshot = getSnapshotOrRecordBypass();
        if (snapshot == null) {
            return loader.get();
        }
        V value = findValidValue(snapshot, key, invalidationKey);
        if (value != null) {
            return Mono.just(value);
        }
        Map<String, PendingLoad> newLoads = new HashMap<>(2);
        Mono<V> result = joinOrRegisterLoad(snapshot, key, invalidationKey, newLoads);
        executeLoads(newLoads, weigher, () -> loader.get().map(loaded -> Map.of(key, loaded)));
        return result;
    }

    /** Gets {@code keys}, each its own invalidation key, with one call to {@code loader} for all misses. */
    public <V> Mono<Map<String, V>> getAll(
            List<String> keys, ToIntFunction<V> weigher, Function<List<String>, Mono<Map<String, V>>> loader) {
        VersionSnapshot snapshot = getSnapshotOrRecordBypass();
        if (snapshot == null) {
            return loader.apply(keys);
        }
        Map<String, V> valueByKey = new ConcurrentHashMap<>();
        Map<String, PendingLoad> newLoads = new HashMap<>();
        List<Mono<V>> pendingValues = new ArrayList<>();
        for (String key : keys) {
            V value = findValidValue(snapshot, key, key);
            if (value != null) {
                valueByKey.put(key, value);
            } else {
                pendingValues.add(this.<V>joinOrRegisterLoad(snapshot, key, key, newLoads)
                        .doOnNext(loaded -> valueByKey.put(key, loaded)));
            }
        }
        if (pendingValues.isEmpty()) {
            return Mono.just(valueByKey);
        }
        executeLoads(newLoads, weigher, () -> loader.apply(List.copyOf(newLoads.keySet())));
        return Mono.when(pendingValues).thenReturn(valueByKey);
    }

    private @Nullable VersionSnapshot getSnapshotOrRecordBypass() {
        if (!enabled) {
            return null;
        }
        VersionSnapshot snapshot = versionTracker.getCurrentSnapshot();
        if (snapshot == null) {
            statistics.bypasses().increment();
        }
        return snapshot;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <V> @Nullable V findValidValue(VersionSnapshot snapshot, String key, String invalidationKey) {
        CacheEntry entry = entries.getIfPresent(key);
        if (entry != null
                && entry.epoch().equals(snapshot.epoch)
                && snapshot.isValid(invalidationKey, entry.entryVersion())) {
            statistics.hits().increment();
            return (V) entry.value();
        }
        statistics.misses().increment();
        return null;
    }

    @SuppressWarnings("unchecked")
    private <V> Mono<V> joinOrRegisterLoad(
            VersionSnapshot snapshot, String key, String invalidationKey, Map<String, PendingLoad> newLoads) {
        PendingLoad load = pendingLoads.compute(key, (_, existingLoad) -> {
            if (existingLoad != null
                    && existingLoad.epoch().equals(snapshot.epoch)
                    && snapshot.isValid(invalidationKey, existingLoad.entryVersion())) {
                return existingLoad;
            }
            PendingLoad newLoad = new PendingLoad(snapshot.epoch, snapshot.version, new CompletableFuture<>());
            newLoads.put(key, newLoad);
            return newLoad;
        });
        return (Mono<V>) Mono.fromFuture(load.result(), true);
    }

    private <V> void executeLoads(
            Map<String, PendingLoad> newLoads, ToIntFunction<V> weigher, Supplier<Mono<Map<String, V>>> loader) {
        if (newLoads.isEmpty()) {
            return;
        }
        Mono.defer(loader)
                .defaultIfEmpty(Map.of())
                .subscribe(
                        values -> newLoads.forEach((key, load) -> {
                            V value = values.get(key);
                            if (value != null) {
                                entries.put(
                                        key,
                                        new CacheEntry(
                                                load.epoch(), load.entryVersion(), value, weigher.applyAsInt(value)));
                            }
                            pendingLoads.remove(key, load);
                            load.result().complete(value);
                        }),
                        error -> newLoads.forEach((key, load) -> {
                            pendingLoads.remove(key, load);
                            load.result().completeExceptionally(error);
                        }));
    }

    public long getUsedBytes() {
        return entries.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    public CacheStatistics getStatistics() {
        return statistics;
    }
}
