package dev.storefront.api.inventory;

import dev.storefront.api.web.RequestParameters;
import dev.storefront.api.web.Responses;
import dev.storefront.store.inventory.StockLevel;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class StockController {
    private final StockService stock;

    StockController(StockService stock) {
        this.stock = stock;
    }

    @GetMapping("/products/{id}/stock")
    Mono<ResponseEntity<StockLevel>> getStockLevel(@PathVariable String id) {
        return stock.getStockLevel(RequestParameters.parseId(id)).map(Responses::uncached);
    }
}
