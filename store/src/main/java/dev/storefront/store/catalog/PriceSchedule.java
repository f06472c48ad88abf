package dev.storefront.store.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The regular price of a product and its sale, in minor units. The sale applies from {@code saleStartsAt} (inclusive) to
 * {@code saleEndsAt} (exclusive); a null bound is open.
 */
public record PriceSchedule(
        long regularPriceCents,
        @Nullable Long salePriceCents,
        @Nullable Instant saleStartsAt,
        @Nullable Instant saleEndsAt) {}
