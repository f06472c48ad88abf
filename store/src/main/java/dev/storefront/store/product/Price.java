package dev.storefront.store.product;

/** The current unit price of a published SKU, in minor units. An empty {@code taxClass} is the standard rate. */
public record Price(String sku, long cents, boolean taxable, String taxClass) {}
