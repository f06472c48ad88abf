package dev.storefront.store.order;

import java.util.Arrays;
import java.util.Optional;

/** The status of an order. {@link OrderTransition} defines how it changes. */
public enum OrderStatus {
    PLACED("placed", true),
    PAID("paid", true),
    CANCELLED("cancelled", false),
    EXPIRED("expired", false);

    private final String wireName;
    private final boolean reservesStock;

    OrderStatus(String wireName, boolean reservesStock) {
        this.wireName = wireName;
        this.reservesStock = reservesStock;
    }

    /** Returns the value in {@code orders.status} and in JSON. */
    public String getWireName() {
        return wireName;
    }

    /** Whether the quantities of an order in this status are subtracted from the available stock. */
    boolean reservesStock() {
        return reservesStock;
    }

    public static Optional<OrderStatus> fromWireName(String wireName) {
        return Arrays.stream(values())
                .filter(status -> status.wireName.equals(wireName))
                .findFirst();
    }
}
