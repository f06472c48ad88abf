package dev.storefront.api.product;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.json.Json;
import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.PositionedProduct;
import dev.storefront.store.product.Product;
import dev.storefront.store.product.ProductListing;
import dev.storefront.store.product.SortOrder;
import dev.storefront.store.product.SortPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** List pages for one handle, or in an order other than id. */
@Service
public class SortedProductListService {
    record ProductPage(
            @JsonProperty("products") List<Product> products,
            @JsonProperty("next_cursor") @Nullable String nextCursor) {}

    private final Catalog catalog;
    private final TieredCache cache;

    SortedProductListService(Catalog catalog, TieredCache cache) {
        this.catalog = catalog;
        this.cache = cache;
    }

    public Mono<byte[]> getPageJson(ProductListing listing, SortPosition after, int limit) {
        // The key is unambiguous because neither a category nor a handle can contain a line break.
        String key = "sorted:" + ListCursors.encodeCursor(listing.sortOrder(), after) + ":" + limit + "\n"
                + listing.category() + "\n" + listing.handle();
        return cache.getOrLoadListing(
                key,
                () -> catalog.findSorted(listing, after, limit + 1)
                        .map(rows -> toPageJson(listing.sortOrder(), rows, limit)));
    }

    private static byte[] toPageJson(SortOrder sortOrder, List<PositionedProduct> rows, int limit) {
        return Json.write(new ProductPage(
                rows.stream().limit(limit).map(PositionedProduct::product).toList(),
                rows.size() > limit
                        ? ListCursors.encodeCursor(
                                sortOrder, rows.get(limit - 1).position())
                        : null));
    }
}
