package dev.storefront.api.order;

import org.jspecify.annotations.Nullable;

/** Who sent an order: whether the request had the admin token, and its client address if that is known. */
public record Requester(boolean admin, @Nullable String clientAddress) {}
