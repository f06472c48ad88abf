package dev.storefront.store.order;

import org.jspecify.annotations.Nullable;

/** The max number of units in the unpaid orders of one email and, if it is known, of {@code clientAddress}. */
public record UnpaidLimit(long maxUnitCount, @Nullable String clientAddress) {}
