package dev.storefront.peer;

import static dev.storefront.peer.ProblemException.createBadRequest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The request body of a checkout. */
public record Cart(
        @Nullable List<@Nullable Item> items, @Nullable String region) {
    public static final int MAX_BODY_BYTES = 1 << 20;
    private static final int MAX_ITEM_COUNT = 500;
    private static final long MAX_QUANTITY = 10_000;

    public record Item(@Nullable String sku, @Nullable Long qty) {}

    public static ProblemException createBadJson() {
        return createBadRequest("bad_json", "the body is not one JSON object with fields of the expected types");
    }

    /** Validates the items and returns the total quantity of each SKU, in order of first occurrence. */
    public SequencedMap<String, Long> sumQuantities() {
        if (items == null || items.isEmpty() || items.size() > MAX_ITEM_COUNT) {
            throw createBadRequest("invalid_cart", "items must contain 1 to " + MAX_ITEM_COUNT + " entries");
        }
        var quantities = new LinkedHashMap<String, Long>();
        for (int index = 0; index < items.size(); index++) {
            Item item = items.get(index);
            if (item == null || item.sku == null || item.sku.isEmpty() || Parameters.hasControlCharacter(item.sku)) {
                throw createBadRequest("invalid_cart", "item " + index + " requires a sku with no control character");
            }
            long previousQuantity = quantities.getOrDefault(item.sku, 0L);
            if (item.qty == null || item.qty < 1 || item.qty > MAX_QUANTITY - previousQuantity) {
                throw createBadRequest(
                        "invalid_cart",
                        "item %d requires a qty of 1 or more, and at most %d for its SKU"
                                .formatted(index, MAX_QUANTITY));
            }
            quantities.put(item.sku, previousQuantity + item.qty);
        }
        return quantities;
    }
}
