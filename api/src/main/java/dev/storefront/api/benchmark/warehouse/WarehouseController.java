package dev.storefront.api.benchmark.warehouse;

import dev.storefront.api.web.FastPath;
import dev.storefront.api.web.RequestIdFilter;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@ConditionalOnProperty(WarehouseProperties.ADDRESS_PROPERTY)
class WarehouseController {
    private final WarehouseClient warehouse;

    WarehouseController(WarehouseClient warehouse) {
        this.warehouse = warehouse;
    }

    @FastPath
    @PostMapping("/v1/processorder")
    Mono<ProcessedOrder> processOrder(
            @RequestHeader(RequestIdFilter.HEADER_NAME) @Nullable String requestId,
            @RequestBody WarehouseOrder.OrderRequest request) {
        WarehouseOrder order = WarehouseOrder.fromRequest(request);
        String orderId =
                requestId != null && RequestIdFilter.isValidRequestId(requestId) ? requestId : generateOrderId();
        return warehouse
                .reserveItems(orderId, order.items())
                .map(reservations -> ProcessedOrder.fromReservations(orderId, order, reservations));
    }

    /** A version 4 UUID. It is not a credential, so it avoids the contended {@code SecureRandom}. */
    private static String generateOrderId() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }
}
