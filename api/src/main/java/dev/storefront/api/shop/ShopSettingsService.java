package dev.storefront.api.shop;

import dev.storefront.cache.LocalCache;
import dev.storefront.store.changefeed.InvalidationKeys;
import dev.storefront.store.shop.ShopRepository;
import dev.storefront.store.shop.ShopSettings;
import reactor.core.publisher.Mono;

/** The effective settings: a shop's are in its database, and the demo's are fixed at startup. */
public final class ShopSettingsService {
    private static final int ESTIMATED_SIZE_BYTES = 4096;

    private final Mono<ShopSettings> cachedSettings;
    private final Mono<ShopSettings> uncachedSettings;

    public ShopSettingsService(ShopSettings fixedSettings) {
        uncachedSettings = Mono.just(fixedSettings);
        cachedSettings = uncachedSettings;
    }

    public ShopSettingsService(ShopRepository repository, LocalCache cache) {
        uncachedSettings = Mono.defer(repository::readSettings);
        cachedSettings = Mono.defer(() -> cache.get(
                InvalidationKeys.SETTINGS,
                InvalidationKeys.SETTINGS,
                _ -> ESTIMATED_SIZE_BYTES,
                repository::readSettings));
    }

    /** As fresh as a cached product. */
    public Mono<ShopSettings> getSettings() {
        return cachedSettings;
    }

    /** Bypasses the cache. */
    public Mono<ShopSettings> loadSettings() {
        return uncachedSettings;
    }
}
