package dev.storefront.api.benchmark.revenue;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.web.FastPath;
import dev.storefront.api.web.RequestContent;
import dev.storefront.store.shop.ShopMetadata;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class RevenueController {
    private static final int MAX_BODY_MEBIBYTES = 32;

    private final RevenueService revenue;
    private final boolean enabled;

    RevenueController(RevenueService revenue, ShopMetadata shop) {
        this.revenue = revenue;
        enabled = shop.demo();
    }

    @FastPath
    @PostMapping("/reports/revenue")
    Mono<Revenue> calculateRevenue(RequestContent body) {
        if (!enabled) {
            throw new DomainException(ErrorCode.NOT_FOUND, "/reports/revenue is served only with the demo catalog");
        }
        long length = body.getDeclaredLength();
        return length >= 0 && length <= RevenueCalculator.MAX_BUFFERED_BYTES
                ? body.readBytes().map(RevenueCalculator::calculateRevenue)
                : revenue.calculateFromStream(body.streamChunks(MAX_BODY_MEBIBYTES));
    }
}
