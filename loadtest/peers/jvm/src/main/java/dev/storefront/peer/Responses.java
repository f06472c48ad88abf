package dev.storefront.peer;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The response bodies of the GET routes. */
public final class Responses {
    private Responses() {}

    public record Health(String status) {
        public static final Health OK = new Health("ok");
    }

    public record Product(
            long id,
            String sku,
            String handle,
            String name,
            String description,
            String category,
            @JsonProperty("price_cents") long priceCents,
            @JsonProperty("image_url") @Nullable String imageUrl) {}

    public record Page(
            List<Product> products,
            @JsonProperty("next_cursor") @Nullable String nextCursor) {
        /** Takes up to {@code limit + 1} rows; the extra row indicates that a next page exists. */
        public static Page fromRows(List<Product> rows, int limit) {
            return rows.size() <= limit
                    ? new Page(rows, null)
                    : new Page(
                            rows.subList(0, limit),
                            Long.toString(rows.get(limit - 1).id()));
        }
    }

    public record SearchResult(
            long id,
            String sku,
            String name,
            @JsonProperty("price_cents") long priceCents) {}

    public record SearchResults(String query, List<SearchResult> results) {}

    public record Home(
            List<SearchResult> featured,
            @JsonProperty("top_products") List<Product> topProducts,
            String banner) {}
}
