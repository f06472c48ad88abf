package dev.storefront.api.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.store.catalog.AdminProduct;
import dev.storefront.store.catalog.PriceSchedule;
import dev.storefront.store.product.Product;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A product in an admin response. It is also a valid {@link ProductEdit}, so {@code priceCents} is the regular price,
 * not the current price that customers see under that key.
 */
record AdminProductView(
        @JsonProperty("id") long id,
        @JsonProperty("sku") String sku,
        @JsonProperty("handle") String handle,
        @JsonProperty("name") String name,
        @JsonProperty("description") String description,
        @JsonProperty("category") String category,
        @JsonProperty("price_cents") long priceCents,
        @JsonProperty("image_url") @Nullable String imageUrl,
        @JsonProperty("stock") @Nullable Long stock,
        @JsonProperty("published") boolean published,
        @JsonProperty("featured") boolean featured,
        @JsonProperty("taxable") boolean taxable,
        @JsonProperty("popularity") long popularity,
        @JsonProperty("backorder") boolean backorder,
        @JsonProperty("tax_class") String taxClass,
        @JsonProperty("visibility") String visibility,
        @JsonProperty("sale_price_cents") @Nullable Long salePriceCents,
        @JsonProperty("sale_starts_at") @Nullable Instant saleStartsAt,
        @JsonProperty("sale_ends_at") @Nullable Instant saleEndsAt,
        @JsonProperty("current_price_cents") long currentPriceCents) {
    static AdminProductView fromProduct(AdminProduct saved) {
        Product product = saved.product();
        PriceSchedule prices = saved.priceSchedule();
        return new AdminProductView(
                product.id(),
                product.sku(),
                product.handle(),
                product.name(),
                product.description(),
                product.category(),
                prices.regularPriceCents(),
                product.imageUrl(),
                saved.stock(),
                saved.published(),
                saved.featured(),
                saved.taxable(),
                saved.popularity(),
                saved.backorder(),
                saved.taxClass(),
                saved.visibility().getWireName(),
                prices.salePriceCents(),
                prices.saleStartsAt(),
                prices.saleEndsAt(),
                product.priceCents());
    }
}
