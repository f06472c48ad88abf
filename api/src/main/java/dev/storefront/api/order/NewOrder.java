package dev.storefront.api.order;

import dev.storefront.api.cart.Cart;
import dev.storefront.store.order.IdempotencyKey;
import org.jspecify.annotations.Nullable;

/** A validated request to place an order. */
public record NewOrder(
        IdempotencyKey key,
        Cart cart,
        @Nullable String shippingAddressJson,
        @Nullable Long expectedTotalCents) {}
