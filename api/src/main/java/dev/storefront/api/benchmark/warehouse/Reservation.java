package dev.storefront.api.benchmark.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The result of reserving one item. */
record Reservation(ItemStatus status, long availableQty) {
    enum ItemStatus {
        @JsonProperty("CONFIRMED")
        CONFIRMED,
        @JsonProperty("OUT_OF_STOCK")
        OUT_OF_STOCK,
        @JsonProperty("PROCESSING_ERROR")
        PROCESSING_ERROR
    }

    static final Reservation FAILED = new Reservation(ItemStatus.PROCESSING_ERROR, 0);
}
