package dev.storefront.api.inventory;

import dev.storefront.api.product.ProductNotFoundException;
import dev.storefront.store.inventory.StockLevel;
import dev.storefront.store.inventory.StockRepository;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

@Service
public class StockService {
    private final StockRepository repository;

    StockService(StockRepository repository) {
        this.repository = repository;
    }

    /** Never cached. Fails with {@link ProductNotFoundException}. */
    public Mono<StockLevel> getStockLevel(long productId) {
        return repository.findStock(productId).switchIfEmpty(Mono.error(() -> new ProductNotFoundException(productId)));
    }
}
