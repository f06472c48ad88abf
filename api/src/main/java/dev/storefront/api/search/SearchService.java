package dev.storefront.api.search;

import reactor.core.publisher.Mono;

/** Finds products. Each result is a serialized JSON array. */
public sealed interface SearchService permits DatabaseSearch, UpstreamSearch {
    Mono<byte[]> findMatching(SearchQuery query);

    Mono<byte[]> findFeatured();
}
