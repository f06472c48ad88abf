package dev.storefront.store.product;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** One sellable SKU, as customers see it, at its current price. The components are the keys of its JSON representation. */
public record Product(
        @JsonProperty("id") long id,
        @JsonProperty("sku") String sku,
        @JsonProperty("handle") String handle,
        @JsonProperty("name") String name,
        @JsonProperty("description") String description,
        @JsonProperty("category") String category,
        @JsonProperty("price_cents") long priceCents,
        @JsonProperty("image_url") @Nullable String imageUrl) {}
