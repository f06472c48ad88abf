package dev.storefront.api.product;

import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.json.Json;
import dev.storefront.store.changefeed.InvalidationKeys;
import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.Product;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Single products, cached as serialized JSON. */
@Service
public class ProductDetailService {
    private final Function<Long, Mono<byte[]>> jsonReader;

    ProductDetailService(Catalog catalog, TieredCache cache) {
        jsonReader = cache.createReader(
                InvalidationKeys::forProduct, ids -> catalog.findProducts(ids).map(ProductDetailService::toJsonById));
    }

    /** Fails with {@link ProductNotFoundException}. */
    public Mono<byte[]> getProductJson(long id) {
        return jsonReader.apply(id).switchIfEmpty(Mono.error(() -> new ProductNotFoundException(id)));
    }

    private static Map<Long, byte[]> toJsonById(List<Product> products) {
        Map<Long, byte[]> jsonById = HashMap.newHashMap(products.size());
        products.forEach(product -> jsonById.put(product.id(), Json.write(product)));
        return jsonById;
    }
}
