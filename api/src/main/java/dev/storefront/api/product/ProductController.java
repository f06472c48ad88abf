package dev.storefront.api.product;

import dev.storefront.api.text.TextValidator;
import dev.storefront.api.web.ETags;
import dev.storefront.api.web.FastPath;
import dev.storefront.api.web.RequestParameters;
import dev.storefront.store.product.ProductListing;
import dev.storefront.store.product.SortOrder;
import dev.storefront.store.product.SortPosition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
public class ProductController {
    private final ProductDetailService details;
    private final ProductListService lists;
    private final SortedProductListService sortedLists;

    ProductController(ProductDetailService details, ProductListService lists, SortedProductListService sortedLists) {
        this.details = details;
        this.lists = lists;
        this.sortedLists = sortedLists;
    }

    @FastPath
    @GetMapping(path = "/products/{id}", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<ResponseEntity<byte[]>> getProduct(
            @PathVariable String id, @RequestHeader(HttpHeaders.IF_NONE_MATCH) @Nullable String ifNoneMatch) {
        return details.getProductJson(RequestParameters.parseId(id))
                .map(json -> ETags.createResponse(json, ifNoneMatch));
    }

    @FastPath
    @GetMapping(path = "/products", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<ResponseEntity<byte[]>> listProducts(
            @RequestParam @Nullable String category,
            @RequestParam @Nullable String handle,
            @RequestParam @Nullable String sort,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor,
            @RequestHeader(HttpHeaders.IF_NONE_MATCH) @Nullable String ifNoneMatch) {
        String categoryFilter = parseFilter("category", category);
        String handleFilter = parseFilter("handle", handle);
        SortOrder sortOrder = parseSortOrder(Objects.requireNonNullElse(sort, ""));
        int pageSize = RequestParameters.parseLimit(limit);
        SortPosition after = ListCursors.decodeCursor(sortOrder, cursor);
        Mono<byte[]> page = sortOrder == SortOrder.ID && handleFilter.isEmpty()
                ? lists.getPageJson(RequestParameters.emptyToNull(categoryFilter), after.id(), pageSize)
                : sortedLists.getPageJson(new ProductListing(sortOrder, categoryFilter, handleFilter), after, pageSize);
        return page.map(json -> ETags.createResponse(json, ifNoneMatch));
    }

    private static String parseFilter(String name, @Nullable String value) {
        if (value != null && TextValidator.hasControlCharacter(value)) {
            throw RequestParameters.invalid(name, value, "no control character");
        }
        return Objects.requireNonNullElse(value, "");
    }

    private static SortOrder parseSortOrder(String sort) {
        return switch (sort) {
            case "", "id" -> SortOrder.ID;
            case "price" -> SortOrder.PRICE_ASC;
            case "-price" -> SortOrder.PRICE_DESC;
            case "popular" -> SortOrder.POPULARITY;
            default -> throw RequestParameters.invalid("sort", sort, "id, price, -price or popular");
        };
    }
}
