package dev.storefront.store.order;

import dev.storefront.store.product.Price;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order to place.
 *
 * @param prices the prices from which {@code totals} was calculated, in line order
 * @param pricingDigest identifies the settings from which {@code totals} was calculated; null for the demo
 * @param unpaidLimit null if the order is exempt, and then it does not count towards the limit of later orders either
 */
public record OrderDraft(
        IdempotencyKey key,
        @Nullable String shippingAddressJson,
        String region,
        Totals totals,
        List<Price> prices,
        @Nullable String pricingDigest,
        @Nullable UnpaidLimit unpaidLimit) {
    public OrderDraft {
        if (prices.size() != totals.lines().size()) {
            throw new IllegalArgumentException("prices has " + prices.size() + " elements; expected "
                    + totals.lines().size() + ", one per line");
        }
        for (int i = 0; i < prices.size(); i++) {
            Price price = prices.get(i);
            Totals.Line line = totals.lines().get(i);
            if (!price.sku().equals(line.sku()) || price.cents() != line.unitPriceCents()) {
                throw new IllegalArgumentException("prices[" + i + "] is " + price + ", which does not match " + line);
            }
        }
    }
}
