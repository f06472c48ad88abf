package dev.storefront.api.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storefront.api.pricing.Quote;
import dev.storefront.api.web.RequestParameters;
import dev.storefront.api.web.Responses;
import dev.storefront.store.order.Order;
import dev.storefront.store.order.OrderStatus;
import dev.storefront.store.order.OrderTransition;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class AdminOrderController {
    record AdminOrderView(
            @JsonUnwrapped OrderView order,
            @JsonProperty("email") String email,

            @JsonProperty("shipping_address") @JsonRawValue @Nullable
            String shippingAddress,

            @JsonProperty("region") String region,
            @JsonProperty("placed_at") String placedAt) {
        static AdminOrderView fromOrder(Order order) {
            OrderView view = new OrderView(order.id(), order.status().getWireName(), Quote.forAdmin(order.totals()));
            return new AdminOrderView(
                    view,
                    order.email(),
                    order.shippingAddressJson(),
                    order.region(),
                    order.placedAt().toString());
        }
    }

    record OrderPage(
            @JsonProperty("orders") List<AdminOrderView> orders,
            @JsonProperty("next_cursor") @Nullable String nextCursor) {}

    private final OrderService orders;

    AdminOrderController(OrderService orders) {
        this.orders = orders;
    }

    @GetMapping("/admin/orders")
    Mono<ResponseEntity<OrderPage>> listOrders(
            @RequestParam @Nullable String status,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        OrderStatus statusFilter = status == null || status.isEmpty() ? null : parseStatus(status);
        int pageSize = RequestParameters.parseLimit(limit);
        long beforeNumber = RequestParameters.parseInteger("cursor", cursor, 0, Long.MAX_VALUE, Long.MAX_VALUE);
        return orders.listOrders(statusFilter, beforeNumber, pageSize + 1)
                .map(rows -> new OrderPage(
                        rows.stream()
                                .limit(pageSize)
                                .map(AdminOrderView::fromOrder)
                                .toList(),
                        rows.size() > pageSize
                                ? Long.toString(rows.get(pageSize - 1).number())
                                : null))
                .map(Responses::uncached);
    }

    @PostMapping("/admin/orders/{id}/paid")
    Mono<ResponseEntity<AdminOrderView>> markOrderPaid(@PathVariable String id) {
        return applyTransition(id, OrderTransition.PAY);
    }

    @PostMapping("/admin/orders/{id}/cancel")
    Mono<ResponseEntity<AdminOrderView>> cancelOrder(@PathVariable String id) {
        return applyTransition(id, OrderTransition.CANCEL_BY_ADMIN);
    }

    private Mono<ResponseEntity<AdminOrderView>> applyTransition(String id, OrderTransition transition) {
        return orders.applyTransition(OrderView.parseId(id), transition)
                .map(AdminOrderView::fromOrder)
                .map(Responses::uncached);
    }

    private static OrderStatus parseStatus(String status) {
        return OrderStatus.fromWireName(status)
                .orElseThrow(() -> RequestParameters.invalid(
                        "status",
                        status,
                        "one of "
                                + Arrays.stream(OrderStatus.values())
                                        .map(OrderStatus::getWireName)
                                        .toList()));
    }
}
