package dev.storefront.store.search;

import com.fasterxml.jackson.annotation.JsonProperty;

/** One search match. The components are the keys of its JSON representation. */
public record SearchResult(
        @JsonProperty("id") long id,
        @JsonProperty("sku") String sku,
        @JsonProperty("name") String name,
        @JsonProperty("price_cents") long priceCents) {}
