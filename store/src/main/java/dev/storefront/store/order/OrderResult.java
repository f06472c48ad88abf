package dev.storefront.store.order;

import java.util.UUID;

/** The result of an order operation. Only {@link Completed} can have changed stored data. */
public sealed interface OrderResult {
    /** The order was placed, or is now in the target status. */
    record Completed(UUID orderId) implements OrderResult {}

    /** An earlier request with the same key and digest placed this order. */
    record Replayed(UUID orderId) implements OrderResult {}

    /** An earlier request used the same key with a different digest. */
    record KeyReused() implements OrderResult {}

    /** A request with the same key has not finished. */
    record InProgress() implements OrderResult {}

    /** A product's price, taxation, SKU or publication, or a shop setting, changed after the draft was priced. */
    record PricesChanged() implements OrderResult {}

    /** Describes the first line with insufficient stock. */
    record OutOfStock(String sku, long requested, long available) implements OrderResult {}

    record UnpaidLimitExceeded(long requested, long maxUnitCount) implements OrderResult {}

    record NotFound(UUID orderId) implements OrderResult {}

    record InvalidTransition(UUID orderId, OrderStatus currentStatus) implements OrderResult {}
}
