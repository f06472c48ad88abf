package dev.storefront.api.lifecycle.warmup;

import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.PositionedProduct;
import dev.storefront.store.product.Price;
import dev.storefront.store.product.Product;
import dev.storefront.store.product.ProductListing;
import dev.storefront.store.product.SortPosition;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Generated products, so that the warm-up does not query Postgres. */
final class SampleCatalog implements Catalog {
    static Product createProduct(long id) {
        String name = (id % 64 == 0 ? "Café sample " : "Sample product ") + id;
        return new Product(
                id,
                "SAMPLE-" + id,
                "sample-" + id,
                name,
                name + " exists only to warm up the service.",
                "samples",
                id * 37 % 20_000,
                id % 2 == 0 ? null : "/images/" + id);
    }

    @Override
    public Mono<List<Product>> findProducts(List<Long> ids) {
        return Mono.just(ids.stream().map(SampleCatalog::createProduct).toList());
    }

    @Override
    public Mono<List<Product>> findPage(@Nullable String category, long afterId, int count) {
        return Mono.just(LongStream.rangeClosed(afterId + 1, afterId + count)
                .mapToObj(SampleCatalog::createProduct)
                .toList());
    }

    @Override
    public Mono<List<Product>> findRange(@Nullable String category, long afterId, long lastId, int count) {
        return findPage(category, afterId, (int) (lastId - afterId) + count);
    }

    @Override
    public Mono<List<PositionedProduct>> findSorted(ProductListing listing, SortPosition after, int count) {
        return Mono.just(List.of());
    }

    @Override
    public Mono<List<Product>> findMostPopular() {
        return findPage(null, 0, 10);
    }

    @Override
    public Mono<List<Price>> findPrices(List<String> skus) {
        return Mono.just(
                skus.stream().map(sku -> new Price(sku, 1999, true, "")).toList());
    }

    @Override
    public Mono<String> findBanner() {
        return Mono.just("A sample banner, £1");
    }
}
