package dev.storefront.api.benchmark.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.benchmark.revenue.UnitPriceParser;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.BoundedList;
import dev.storefront.api.text.TextValidator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A validated order, with the sum over all its items. */
record WarehouseOrder(List<Item> items, BigDecimal totalAmount) {
    private static final int MAX_ITEM_COUNT = 500;

    record Item(String itemId, String sku, long quantity) {}

    record OrderRequest(
            @JsonProperty("customer_id") @Nullable String customerId,
            @JsonProperty("items") @Nullable RequestItems items) {}

    static final class RequestItems extends BoundedList<@Nullable RequestItem> {
        RequestItems() {
            super("items", MAX_ITEM_COUNT, ErrorCode.INVALID_ORDER);
        }
    }

    record RequestItem(
            @JsonProperty("item_id") @Nullable String itemId,
            @JsonProperty("sku") @Nullable String sku,
            @JsonProperty("quantity") @Nullable Long quantity,

            @JsonProperty("unit_price") @JsonDeserialize(using = MillionthsDeserializer.class) @Nullable
            Long unitPrice) {}

    static final class MillionthsDeserializer extends ValueDeserializer<Long> {
        @Override
        public Long deserialize(JsonParser parser, DeserializationContext context) {
            return parser.currentToken().isNumeric()
                    ? UnitPriceParser.parseMillionths(parser)
                    : (Long) context.handleUnexpectedToken(BigDecimal.class, parser);
        }
    }

    /** Throws {@code invalid_order}. */
    static WarehouseOrder fromRequest(OrderRequest body) {
        List<@Nullable RequestItem> requestItems = body.items();
        if (requestItems == null || requestItems.isEmpty()) {
            throw new DomainException(ErrorCode.INVALID_ORDER, "items has 0 entries; expected 1 to " + MAX_ITEM_COUNT);
        }
        List<Item> items = new ArrayList<>(requestItems.size());
        Set<String> ids = new HashSet<>();
        BigDecimal total = BigDecimal.ZERO;
        for (RequestItem requestItem : requestItems) {
            int index = items.size();
            if (requestItem == null
                    || requestItem.itemId() == null
                    || requestItem.sku() == null
                    || requestItem.quantity() == null) {
                throw invalid(index, " requires item_id, sku and quantity");
            }
            Item item = new Item(requestItem.itemId(), requestItem.sku(), requestItem.quantity());
            long price = requestItem.unitPrice() == null ? 0 : requestItem.unitPrice();
            validateItem(item, price, index);
            if (!ids.add(item.itemId())) {
                throw invalid(index, ".item_id " + TextValidator.quote(item.itemId()) + " is a duplicate");
            }
            items.add(item);
            total = total.add(
                    BigDecimal.valueOf(price, UnitPriceParser.DECIMALS).multiply(BigDecimal.valueOf(item.quantity())));
        }
        return new WarehouseOrder(items, total.setScale(2, RoundingMode.HALF_UP));
    }

    private static void validateItem(Item item, long price, int index) {
        if (item.itemId().isEmpty() || item.sku().isEmpty()) {
            throw invalid(index, " has an empty item_id or sku");
        }
        if (item.quantity() < 1) {
            throw invalid(index, ".quantity is " + item.quantity() + "; expected 1 or more");
        }
        if (price == UnitPriceParser.OUT_OF_RANGE) {
            throw invalid(index, ".unit_price must be " + UnitPriceParser.EXPECTED);
        }
    }

    private static DomainException invalid(int index, String message) {
        return new DomainException(ErrorCode.INVALID_ORDER, "items[" + index + "]" + message);
    }
}
