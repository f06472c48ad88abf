package dev.storefront.store.transfer;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The effect of an import.
 *
 * @param missingProducts published products that were imported before and that the file does not contain
 */
public record ImportPlan(
        long createdCount,
        long updatedCount,
        long unchangedCount,
        BoundedList<PriceChange> priceChanges,
        BoundedList<MissingProduct> missingProducts) {
    public static final ImportPlan EMPTY =
            new ImportPlan(0, 0, 0, new BoundedList<>(List.of(), 0), new BoundedList<>(List.of(), 0));

    /** The first entries of a list, and the count of the rest. */
    public record BoundedList<T>(List<T> entries, long omittedCount) {}

    /** A sale price is null if there is no sale. */
    public record PriceChange(
            @JsonProperty("row") long row,
            @JsonProperty("sku") String sku,
            @JsonProperty("old_price_cents") long oldPriceCents,
            @JsonProperty("new_price_cents") long newPriceCents,
            @JsonProperty("old_sale_price_cents") @Nullable Long oldSalePriceCents,
            @JsonProperty("new_sale_price_cents") @Nullable Long newSalePriceCents) {}

    public record MissingProduct(
            @JsonProperty("id") long id,
            @JsonProperty("sku") String sku,
            @JsonProperty("name") String name) {}
}
