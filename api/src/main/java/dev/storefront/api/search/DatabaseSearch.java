package dev.storefront.api.search;

import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.json.Json;
import dev.storefront.store.search.ProductSearchRepository;
import reactor.core.publisher.Mono;

/** Search for a shop with no search vendor. */
record DatabaseSearch(ProductSearchRepository repository, TieredCache cache) implements SearchService {
    @Override
    public Mono<byte[]> findMatching(SearchQuery query) {
        return cache.getOrLoadListing(
                "search:" + query.text(),
                () -> repository.findMatching(query.text()).map(Json::write));
    }

    @Override
    public Mono<byte[]> findFeatured() {
        return cache.getOrLoadListing(
                "featured", () -> repository.findFeatured().map(Json::write));
    }
}
