package dev.storefront.api.home;

import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.json.Json;
import dev.storefront.api.json.JsonFragments;
import dev.storefront.api.search.SearchService;
import dev.storefront.store.changefeed.InvalidationKeys;
import dev.storefront.store.product.Catalog;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Loads the home page's three parts concurrently. */
@Service
public class HomeService {
    private static final JsonFragments.ObjectTemplate HOME_PAGE =
            new JsonFragments.ObjectTemplate("featured", "top_products", "banner");

    private final Catalog catalog;
    private final SearchService search;
    private final TieredCache cache;

    HomeService(Catalog catalog, SearchService search, TieredCache cache) {
        this.catalog = catalog;
        this.search = search;
        this.cache = cache;
    }

    public Mono<byte[]> getHomePageJson() {
        Mono<byte[]> featured = search.findFeatured();
        Mono<byte[]> topProducts =
                cache.getOrLoadListing("top", () -> catalog.findMostPopular().map(Json::write));
        Mono<byte[]> banner = cache.getOrLoad(
                InvalidationKeys.BANNER, () -> catalog.findBanner().map(Json::write));
        return Mono.zip(featured, topProducts, banner)
                .map(parts -> HOME_PAGE.fillValues(parts.getT1(), parts.getT2(), parts.getT3()));
    }
}
