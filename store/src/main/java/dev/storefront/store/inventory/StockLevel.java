package dev.storefront.store.inventory;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The stock of product {@code id}. {@code available} is null if stock is not tracked or backorders are allowed. The
 * components are the keys of its JSON representation.
 */
public record StockLevel(
        @JsonProperty("id") long id,
        @JsonProperty("available") @Nullable Long available) {}
