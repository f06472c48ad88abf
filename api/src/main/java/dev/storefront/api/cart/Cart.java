package dev.storefront.api.cart;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.BoundedList;
import dev.storefront.api.pricing.Destination;
import dev.storefront.api.text.TextValidator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A validated cart: the quantity of each SKU, in order of first occurrence. */
public record Cart(Map<String, Integer> quantityBySku, Destination destination) {
    private static final int MAX_ITEM_COUNT = 500;
    private static final int MAX_QUANTITY = 10_000;

    /** One unvalidated item of a request. */
    public record RequestItem(
            @JsonProperty("sku") @Nullable String sku,
            @JsonProperty("qty") @Nullable Long qty) {}

    /** A request's {@code items}. */
    public static final class RequestItems extends BoundedList<@Nullable RequestItem> {
        RequestItems() {
            super("items", MAX_ITEM_COUNT, ErrorCode.INVALID_CART);
        }
    }

    /** Throws {@code invalid_cart}. */
    public static Cart fromItems(@Nullable RequestItems items, Destination destination) {
        if (items == null || items.isEmpty()) {
            throw invalid("items has 0 entries; expected 1 to " + MAX_ITEM_COUNT);
        }
        Map<String, Integer> quantityBySku = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            RequestItem item = items.get(i);
            String sku = item == null ? null : item.sku();
            Long qty = item == null ? null : item.qty();
            if (sku == null || qty == null) {
                throw invalid("items[" + i + "] requires both sku and qty");
            }
            if (sku.isEmpty() || TextValidator.hasControlCharacter(sku)) {
                throw invalid(
                        "items[" + i + "].sku " + TextValidator.quote(sku) + " is empty or has a control character");
            }
            if (qty < 1 || qty > MAX_QUANTITY) {
                throw invalid("items[" + i + "].qty is " + qty + "; expected 1 to " + MAX_QUANTITY);
            }
            int totalQuantity = quantityBySku.merge(sku, qty.intValue(), Integer::sum);
            if (totalQuantity > MAX_QUANTITY) {
                throw invalid("The total qty of sku " + TextValidator.quote(sku) + " is " + totalQuantity
                        + "; expected at most " + MAX_QUANTITY);
            }
        }
        return new Cart(quantityBySku, destination);
    }

    private static DomainException invalid(String message) {
        return new DomainException(ErrorCode.INVALID_CART, message);
    }
}
