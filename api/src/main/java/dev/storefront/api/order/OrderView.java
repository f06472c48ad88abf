package dev.storefront.api.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storefront.api.pricing.Quote;
import dev.storefront.store.order.Order;
import java.util.UUID;
import java.util.regex.Pattern;

/** An order for its customer: without contact details, because the id may be shared in a link. */
record OrderView(
        @JsonProperty("id") UUID id,
        @JsonProperty("status") String status,
        @JsonUnwrapped Quote quote) {
    private static final Pattern ID_SYNTAX = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    static OrderView fromOrder(Order order) {
        return new OrderView(order.id(), order.status().getWireName(), Quote.forCustomer(order.totals()));
    }

    /** Stricter than {@link UUID#fromString}, which accepts 1-1-1-1-1. */
    static UUID parseId(String text) {
        if (!ID_SYNTAX.matcher(text).matches()) {
            throw new OrderNotFoundException(text);
        }
        return UUID.fromString(text);
    }
}
