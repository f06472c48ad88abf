package dev.storefront.store.product;

import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Read access to the published catalog. Each method runs one query. A null {@code category} matches every product. Lists omit products whose {@link Visibility} is {@code SEARCH} or {@code HIDDEN}. */
public interface Catalog {
    /** Omits unknown and unpublished ids. The order is unspecified. */
    Mono<List<Product>> findProducts(List<Long> ids);

    /** Finds the first {@code count} products after {@code afterId}, in id order. {@code count} is at most one more than a page. */
    Mono<List<Product>> findPage(@Nullable String category, long afterId, int count);

    /** Finds every product after {@code afterId} up to {@code lastId}, and the next {@code count}, in id order. {@code count} is at most one more than a page. */
    Mono<List<Product>> findRange(@Nullable String category, long afterId, long lastId, int count);

    /** Finds the first {@code count} products of {@code listing} after the position {@code after}. */
    Mono<List<PositionedProduct>> findSorted(ProductListing listing, SortPosition after, int count);

    Mono<List<Product>> findMostPopular();

    /** Omits unknown and unpublished SKUs. */
    Mono<List<Price>> findPrices(List<String> skus);

    /** Emits an empty string if no banner is set. */
    Mono<String> findBanner();
}
