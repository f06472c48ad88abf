package dev.storefront.store.order;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored order. The random {@code id} is the customer's credential; {@code number} is sequential. */
public record Order(
        UUID id,
        long number,
        OrderStatus status,
        String email,
        @Nullable String shippingAddressJson,
        String region,
        Totals totals,
        Instant placedAt) {}
