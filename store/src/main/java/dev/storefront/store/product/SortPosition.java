package dev.storefront.store.product;

/** A keyset pagination position: the value of the sort column and the product id. */
public record SortPosition(long key, long id) {}
