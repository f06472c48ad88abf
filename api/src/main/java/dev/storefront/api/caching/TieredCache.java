package dev.storefront.api.caching;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.cache.LocalCache;
import dev.storefront.cache.RedisCache;
import dev.storefront.cache.RequestBatcher;
import dev.storefront.store.changefeed.InvalidationKeys;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Caches JSON in this process and, for single products and the banner, in Redis as well. */
@Component
public final class TieredCache {
    private final LocalCache localCache;
    private final RedisCache redisCache;
    private final EventLoops loops;

    TieredCache(LocalCache localCache, RedisCache redisCache, EventLoops loops) {
        this.localCache = localCache;
        this.redisCache = redisCache;
        this.loops = loops;
    }

    /** Caches in both tiers, until the change feed reports {@code invalidationKey}. */
    public Mono<byte[]> getOrLoad(String invalidationKey, Supplier<Mono<byte[]>> loader) {
        return getOrLoadLocally(invalidationKey, invalidationKey, () -> redisCache.get(invalidationKey, loader));
    }

    /**
     * Returns a reader that caches as {@link #getOrLoad} does, and combines concurrent misses into one Redis read and
     * one call to {@code loader}. It completes empty for an id that {@code loader} omits.
     */
    public <K> Function<K, Mono<byte[]>> createReader(
            Function<K, String> invalidationKeyMapper, Function<List<K>, Mono<Map<K, byte[]>>> loader) {
        Function<List<K>, Mono<Map<K, byte[]>>> redisReader =
                batchRequests(ids -> redisCache.getAll(ids, invalidationKeyMapper, loader));
        return id -> {
            String key = invalidationKeyMapper.apply(id);
            return getOrLoadLocally(
                    key, key, () -> redisReader.apply(List.of(id)).mapNotNull(jsonById -> jsonById.get(id)));
        };
    }

    /** Without the in-process tier, as with {@code SAME_WORK}, each request makes its own calls. */
    public <K, V> Function<List<K>, Mono<Map<K, V>>> batchRequests(Function<List<K>, Mono<Map<K, V>>> loader) {
        return localCache.isEnabled() ? new RequestBatcher<>(loops.getGroup(), loader) : loader;
    }

    /** Caches in this process only, until any product changes. */
    public Mono<byte[]> getOrLoadListing(String key, Supplier<Mono<byte[]>> loader) {
        return getOrLoadLocally(key, InvalidationKeys.LISTING, loader);
    }

    private Mono<byte[]> getOrLoadLocally(String key, String invalidationKey, Supplier<Mono<byte[]>> loader) {
        return localCache.get(key, invalidationKey, json -> json.length, loader);
    }
}
