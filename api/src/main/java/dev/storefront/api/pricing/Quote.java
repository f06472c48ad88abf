package dev.storefront.api.pricing;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.store.order.Totals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON form of {@link Totals}. {@code pricesIncludeTax} is omitted for net prices. */
@JsonInclude(NON_NULL)
public record Quote(
        @JsonProperty("lines") List<Line> lines,
        @JsonProperty("subtotal_cents") long subtotalCents,
        @JsonProperty("tax_cents") long taxCents,
        @JsonProperty("total_cents") long totalCents,
        @JsonProperty("currency") String currency,
        @JsonProperty("prices_include_tax") @Nullable Boolean pricesIncludeTax) {
    @JsonInclude(NON_NULL)
    public record Line(
            @JsonProperty("sku") String sku,
            @JsonProperty("qty") int qty,
            @JsonProperty("unit_price_cents") long unitPriceCents,
            @JsonProperty("line_total_cents") long lineTotalCents,
            @JsonProperty("tax_rate") @Nullable BigDecimal taxRate) {}

    public static Quote forCustomer(Totals totals) {
        return fromTotals(totals, false);
    }

    /** Includes each line's rate, if it is known. */
    public static Quote forAdmin(Totals totals) {
        return fromTotals(totals, true);
    }

    private static Quote fromTotals(Totals totals, boolean includesRates) {
        List<Line> lines = new ArrayList<>(totals.lines().size());
        for (Totals.Line line : totals.lines()) {
            BigDecimal taxRate = includesRates ? line.taxRate() : null;
            lines.add(new Line(line.sku(), line.qty(), line.unitPriceCents(), line.lineTotalCents(), taxRate));
        }
        return new Quote(
                lines,
                totals.subtotalCents(),
                totals.taxCents(),
                totals.totalCents(),
                totals.currency(),
                totals.pricesIncludeTax() ? true : null);
    }
}
