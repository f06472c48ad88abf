package dev.storefront.store.order;

import static dev.storefront.store.order.OrderStatus.CANCELLED;
import static dev.storefront.store.order.OrderStatus.EXPIRED;
import static dev.storefront.store.order.OrderStatus.PAID;
import static dev.storefront.store.order.OrderStatus.PLACED;

import java.util.List;

/**
 * The state machine of an order; the SQL functions receive it as parameters. Applying a transition to an order that is
 * already in the target status succeeds and changes nothing.
 */
public enum OrderTransition {
    PAY,
    CANCEL_BY_CUSTOMER,
    CANCEL_BY_ADMIN,
    EXPIRE;

    public OrderStatus getTargetStatus() {
        return switch (this) {
            case PAY -> PAID;
            case CANCEL_BY_CUSTOMER, CANCEL_BY_ADMIN -> CANCELLED;
            case EXPIRE -> EXPIRED;
        };
    }

    /** Returns the statuses from which this transition is allowed. */
    public List<OrderStatus> getSourceStatuses() {
        return switch (this) {
            case PAY -> List.of(PLACED, EXPIRED);
            case CANCEL_BY_CUSTOMER, EXPIRE -> List.of(PLACED);
            case CANCEL_BY_ADMIN -> List.of(PLACED, PAID, EXPIRED);
        };
    }
}
