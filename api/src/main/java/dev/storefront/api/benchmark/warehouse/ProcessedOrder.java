package dev.storefront.api.benchmark.warehouse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.benchmark.warehouse.Reservation.ItemStatus;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The response to a warehouse order. */
record ProcessedOrder(
        @JsonProperty("order_id") String orderId,
        @JsonProperty("status") ProcessingStatus status,
        @JsonProperty("total_amount") BigDecimal totalAmount,
        @JsonProperty("processed_at") String processedAt,
        @JsonProperty("confirmed_items") List<ProcessedItem> confirmedItems) {
    enum ProcessingStatus {
        @JsonProperty("CONFIRMED")
        CONFIRMED,
        @JsonProperty("PARTIALLY_CONFIRMED")
        PARTIALLY_CONFIRMED,
        @JsonProperty("TIMED_OUT")
        TIMED_OUT
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record ProcessedItem(
            @JsonProperty("item_id") String itemId,
            @JsonProperty("sku") String sku,
            @JsonProperty("available_qty") long availableQty,
            @JsonProperty("reserved") boolean reserved,
            @JsonProperty("status") ItemStatus status,
            @JsonProperty("error") @Nullable String error) {}

    static ProcessedOrder fromReservations(String orderId, WarehouseOrder order, List<Reservation> reservations) {
        List<ProcessedItem> items = new ArrayList<>(reservations.size());
        ProcessingStatus status = ProcessingStatus.CONFIRMED;
        for (Reservation reservation : reservations) {
            WarehouseOrder.Item requested = order.items().get(items.size());
            boolean reserved = reservation.status() == ItemStatus.CONFIRMED;
            String error = reservation.status() == ItemStatus.PROCESSING_ERROR ? "warehouse unavailable" : null;
            items.add(new ProcessedItem(
                    requested.itemId(),
                    requested.sku(),
                    reservation.availableQty(),
                    reserved,
                    reservation.status(),
                    error));
            status = reserved ? status : ProcessingStatus.PARTIALLY_CONFIRMED;
        }
        boolean complete = items.size() == order.items().size();
        String processedAt = Instant.ofEpochMilli(System.currentTimeMillis()).toString();
        return new ProcessedOrder(
                orderId, complete ? status : ProcessingStatus.TIMED_OUT, order.totalAmount(), processedAt, items);
    }
}
