package dev.storefront.store.product;

/** A product and its position in a sorted listing. */
public record PositionedProduct(Product product, SortPosition position) {}
