package dev.storefront.store.order;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The priced lines and amounts of a cart, in minor units of {@code currency}. An order stores them as calculated by the
 * caller; neither SQL nor a read recomputes any of them.
 */
public record Totals(
        List<Line> lines,
        long subtotalCents,
        long taxCents,
        long totalCents,
        String currency,
        boolean pricesIncludeTax) {
    /** {@code taxRate} is a percentage. It is null if a tax service taxed the line, and in orders of release 0.1.0. */
    public record Line(
            String sku,
            int qty,
            long unitPriceCents,
            long lineTotalCents,
            @Nullable BigDecimal taxRate) {}
}
