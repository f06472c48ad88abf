package dev.storefront.store.product;

/**
 * The sort order and filters of a product list. An empty {@code category} or {@code handle} matches every product.
 * A {@code handle} addresses one product, as an id does, so it also matches unlisted variants.
 * {@link SortOrder#ID} requires a {@code handle}; without one, use {@link Catalog#findPage}.
 */
public record ProductListing(SortOrder sortOrder, String category, String handle) {}
