package dev.storefront.api.product;

import dev.storefront.api.json.Json;
import dev.storefront.api.json.JsonFragments;
import dev.storefront.cache.LocalCache;
import dev.storefront.store.changefeed.InvalidationKeys;
import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.Product;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/**
 * List pages in id order. Pages with nearby cursors contain nearly the same products, so the cache stores a range of
 * the list that serves every cursor in a window of ids.
 */
@Service
public class ProductListService {
    private static final int WINDOW_SIZE = 64;
    private static final JsonFragments.ObjectTemplate PAGE =
            new JsonFragments.ObjectTemplate("products", "next_cursor");
    private static final byte[] NULL_JSON = Json.MAPPER.writeValueAsBytes(null);

    private static final class ProductRange {
        private final long[] ids;
        private final List<byte[]> productJson;

        ProductRange(List<Product> products) {
            ids = products.stream().mapToLong(Product::id).toArray();
            productJson = products.stream().map(Json::write).toList();
        }

        int estimateBytes() {
            return productJson.stream().mapToInt(json -> json.length + 32).sum();
        }

        byte[] toPageJson(long afterId, int limit) {
            int searchResult = Arrays.binarySearch(ids, afterId);
            int startIndex = searchResult >= 0 ? searchResult + 1 : -searchResult - 1;
            int endIndex = Math.min(startIndex + limit, ids.length);
            return PAGE.fillValues(
                    JsonFragments.joinArray(productJson.subList(startIndex, endIndex)),
                    endIndex < ids.length ? Json.write(Long.toString(ids[endIndex - 1])) : NULL_JSON);
        }
    }

    private final Catalog catalog;
    private final LocalCache cache;

    ProductListService(Catalog catalog, LocalCache cache) {
        this.catalog = catalog;
        this.cache = cache;
    }

    public Mono<byte[]> getPageJson(@Nullable String category, long afterId, int limit) {
        // One extra row shows whether a next page exists.
        int rowCount = limit + 1;
        if (!cache.isEnabled()) {
            return catalog.findPage(category, afterId, rowCount)
                    .map(products -> new ProductRange(products).toPageJson(afterId, limit));
        }
        long windowStart = afterId - afterId % WINDOW_SIZE;
        String key = "list:" + windowStart + ":" + limit + (category == null ? "" : ":" + category);
        return cache.get(
                        key,
                        InvalidationKeys.LISTING,
                        ProductRange::estimateBytes,
                        () -> catalog.findRange(category, windowStart, windowStart + (WINDOW_SIZE - 1), rowCount)
                                .map(ProductRange::new))
                .map(range -> range.toPageJson(afterId, limit));
    }
}
