package dev.storefront.api.cart;

import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.pricing.PriceCalculator;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.cache.LocalCache;
import dev.storefront.store.changefeed.InvalidationKeys;
import dev.storefront.store.order.Totals;
import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.Price;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Prices a cart from cached prices, and stores nothing. */
@Service
public class QuoteService {
    private static final int KEY_PREFIX_LENGTH = InvalidationKeys.forPrice("").length();
    private static final int MAX_BATCHED_CHARACTERS = 200;

    private final Catalog catalog;
    private final LocalCache cache;
    private final Function<List<String>, Mono<Map<String, Price>>> batchedPriceLoader;
    private final ShopSettingsService shop;
    private final PriceCalculator calculator;

    QuoteService(
            Catalog catalog,
            LocalCache cache,
            TieredCache tieredCache,
            ShopSettingsService shop,
            PriceCalculator calculator) {
        this.catalog = catalog;
        this.cache = cache;
        batchedPriceLoader = tieredCache.batchRequests(this::loadPrices);
        this.shop = shop;
        this.calculator = calculator;
    }

    public Mono<Totals> calculateQuote(Cart cart) {
        List<String> keys = new ArrayList<>(cart.quantityBySku().size());
        cart.quantityBySku().keySet().forEach(sku -> keys.add(InvalidationKeys.forPrice(sku)));
        return cache.getAll(keys, price -> 2 * price.sku().length(), this::loadMissingPrices)
                .flatMap(priceByKey -> shop.getSettings()
                        .flatMap(settings -> calculator.calculateTotals(
                                settings,
                                cart.quantityBySku(),
                                cart.destination(),
                                sku -> priceByKey.get(InvalidationKeys.forPrice(sku)))));
    }

    /** A large lookup is not batched, so that it cannot delay other customers' lookups. */
    private Mono<Map<String, Price>> loadMissingPrices(List<String> keys) {
        int characterCount = 0;
        for (String key : keys) {
            characterCount += key.length();
        }
        return characterCount <= MAX_BATCHED_CHARACTERS ? batchedPriceLoader.apply(keys) : loadPrices(keys);
    }

    private Mono<Map<String, Price>> loadPrices(List<String> keys) {
        List<String> skus = new ArrayList<>(keys.size());
        keys.forEach(key -> skus.add(key.substring(KEY_PREFIX_LENGTH)));
        return catalog.findPrices(skus).map(prices -> {
            Map<String, Price> priceByKey = new HashMap<>();
            prices.forEach(price -> priceByKey.put(InvalidationKeys.forPrice(price.sku()), price));
            return priceByKey;
        });
    }
}
