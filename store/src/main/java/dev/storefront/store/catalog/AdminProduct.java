package dev.storefront.store.catalog;

import dev.storefront.store.product.Product;
import dev.storefront.store.product.Visibility;
import org.jspecify.annotations.Nullable;

/** A product with its admin-only fields. {@code stock} is null if stock is not tracked. */
public record AdminProduct(
        Product product,
        @Nullable Long stock,
        boolean published,
        boolean featured,
        boolean taxable,
        long popularity,
        boolean backorder,
        String taxClass,
        Visibility visibility,
        PriceSchedule priceSchedule) {}
