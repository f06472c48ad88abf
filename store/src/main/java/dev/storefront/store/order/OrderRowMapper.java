package dev.storefront.store.order;

import dev.storefront.store.Columns;
import io.r2dbc.spi.Readable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Maps the rows of {@link #SELECT_ORDERS} and of the SQL type {@code order_result}. */
final class OrderRowMapper {
    static final String SELECT_ORDERS = """
            select id, number, status, email, shipping_address::text, region, placed_at,
                   subtotal_cents, tax_cents, total_cents, currency, lines.*, prices_include_tax
            from orders, lateral (
                select array_agg(sku order by line), array_agg(qty order by line),
                       array_agg(unit_price_cents order by line), array_agg(line_total_cents order by line),
                       array_agg(tax_rate order by line)
                from order_lines where order_id = id) lines (skus, quantities, unit_prices, line_totals, tax_rates)
            """;

    private OrderRowMapper() {}

    static Order mapOrder(Readable row) {
        return new Order(
                Columns.getRequired(row, 0, UUID.class),
                Columns.getLong(row, 1),
                getStatus(row, 2),
                Columns.getString(row, 3),
                row.get(4, String.class),
                Columns.getString(row, 5),
                mapTotals(row),
                Columns.getRequired(row, 6, Instant.class));
    }

    private static Totals mapTotals(Readable row) {
        String[] skus = Columns.getRequired(row, 11, String[].class);
        Long[] quantities = Columns.getRequired(row, 12, Long[].class);
        Long[] unitPrices = Columns.getRequired(row, 13, Long[].class);
        Long[] lineTotals = Columns.getRequired(row, 14, Long[].class);
        BigDecimal[] taxRates = Columns.getRequired(row, 15, BigDecimal[].class);
        List<Totals.Line> lines = IntStream.range(0, skus.length)
                .mapToObj(i -> new Totals.Line(
                        skus[i], Math.toIntExact(quantities[i]), unitPrices[i], lineTotals[i], taxRates[i]))
                .toList();
        return new Totals(
                lines,
                Columns.getLong(row, 7),
                Columns.getLong(row, 8),
                Columns.getLong(row, 9),
                Columns.getString(row, 10),
                Columns.getBoolean(row, 16));
    }

    static OrderResult mapResult(Readable row) {
        String kind = Columns.getString(row, 0);
        return switch (kind) {
            case "completed" -> new OrderResult.Completed(getResultOrderId(row));
            case "replayed" -> new OrderResult.Replayed(getResultOrderId(row));
            case "key_reused" -> new OrderResult.KeyReused();
            case "in_progress" -> new OrderResult.InProgress();
            case "prices_changed" -> new OrderResult.PricesChanged();
            case "out_of_stock" ->
                new OrderResult.OutOfStock(Columns.getString(row, 3), Columns.getLong(row, 4), Columns.getLong(row, 5));
            case "unpaid_limit" ->
                new OrderResult.UnpaidLimitExceeded(Columns.getLong(row, 4), Columns.getLong(row, 5));
            case "not_found" -> new OrderResult.NotFound(getResultOrderId(row));
            case "invalid_transition" -> new OrderResult.InvalidTransition(getResultOrderId(row), getStatus(row, 2));
            default -> throw new IllegalStateException("Unknown order_result.kind '" + kind + "'");
        };
    }

    private static UUID getResultOrderId(Readable row) {
        return Columns.getRequired(row, 1, UUID.class);
    }

    private static OrderStatus getStatus(Readable row, int index) {
        String wireName = Columns.getString(row, index);
        return OrderStatus.fromWireName(wireName)
                .orElseThrow(() -> new IllegalStateException("Unknown order status '" + wireName + "'"));
    }
}
