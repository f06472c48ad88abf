package dev.storefront.peer;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** A cart's lines and totals before tax. */
public record PricedCart(List<Line> lines, long subtotalCents, long taxableCents) {
    public record Price(long cents, boolean taxable) {}

    public record Line(
            String sku,
            long qty,
            @JsonProperty("unit_price_cents") long unitPriceCents,
            @JsonProperty("line_total_cents") long lineTotalCents) {}

    public record Quote(
            List<Line> lines,
            @JsonProperty("subtotal_cents") long subtotalCents,
            @JsonProperty("tax_cents") long taxCents,
            @JsonProperty("total_cents") long totalCents,
            String currency) {}

    public static PricedCart calculateTotals(SequencedMap<String, Long> quantities, Map<String, Price> prices) {
        var lines = new ArrayList<Line>(quantities.size());
        long subtotalCents = 0;
        long taxableCents = 0;
        for (var entry : quantities.entrySet()) {
            Price price = prices.get(entry.getKey());
            if (price == null) {
                throw ProblemException.createBadRequest("unknown_sku", "unknown sku \"" + entry.getKey() + "\"");
            }
            long lineTotalCents = price.cents * entry.getValue();
            lines.add(new Line(entry.getKey(), entry.getValue(), price.cents, lineTotalCents));
            subtotalCents += lineTotalCents;
            taxableCents += price.taxable ? lineTotalCents : 0;
        }
        return new PricedCart(lines, subtotalCents, taxableCents);
    }

    public Quote toQuote(long taxCents, String currency) {
        return new Quote(lines, subtotalCents, taxCents, subtotalCents + taxCents, currency);
    }
}
