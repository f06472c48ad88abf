package dev.storefront.store.order;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Orders and their stock reservations. Every write is one call to an SQL function, so no row
 * lock waits for this process and cancellation cannot interrupt a write.
 */
public final class OrderRepository {
    private static final String[] STOCK_RESERVING_STATUSES = toWireNames(Arrays.stream(OrderStatus.values())
            .filter(OrderStatus::reservesStock)
            .toList());
    private static final String PAGE_CLAUSE = "number < $1 order by number desc limit $2";

    private final Database database;

    public OrderRepository(Database database) {
        this.database = database;
    }

    /**
     * Atomically claims the idempotency key, verifies the prices and settings, reserves the stock and stores the order, which
     * expires after {@code reservationTtl} unless it is paid.
     */
    public Mono<OrderResult> placeOrder(OrderDraft draft, Duration reservationTtl) {
        Totals totals = draft.totals();
        int lineCount = totals.lines().size();
        String[] skus = new String[lineCount];
        Long[] quantities = new Long[lineCount];
        Long[] unitPrices = new Long[lineCount];
        Long[] lineTotals = new Long[lineCount];
        Boolean[] taxableFlags = new Boolean[lineCount];
        String[] taxClasses = new String[lineCount];
        @Nullable BigDecimal[] taxRates = new BigDecimal[lineCount];
        for (int i = 0; i < lineCount; i++) {
            Totals.Line line = totals.lines().get(i);
            skus[i] = line.sku();
            quantities[i] = (long) line.qty();
            unitPrices[i] = line.unitPriceCents();
            lineTotals[i] = line.lineTotalCents();
            taxableFlags[i] = draft.prices().get(i).taxable();
            taxClasses[i] = draft.prices().get(i).taxClass();
            taxRates[i] = line.taxRate();
        }
        UnpaidLimit limit = draft.unpaidLimit();
        return database.queryOne(
                "select * from place_order($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15,"
                        + " $16, $17, $18, $19, $20, $21)",
                OrderRowMapper::mapResult,
                draft.key().email(),
                draft.key().key(),
                draft.key().digests().toArray(String[]::new),
                Parameters.in(R2dbcType.VARCHAR, draft.shippingAddressJson()),
                draft.region(),
                totals.currency(),
                skus,
                quantities,
                unitPrices,
                lineTotals,
                taxableFlags,
                taxClasses,
                taxRates,
                totals.subtotalCents(),
                totals.taxCents(),
                totals.totalCents(),
                totals.pricesIncludeTax(),
                Parameters.in(R2dbcType.VARCHAR, draft.pricingDigest()),
                reservationTtl.toMillis(),
                Parameters.in(R2dbcType.BIGINT, limit == null ? null : limit.maxUnitCount()),
                Parameters.in(R2dbcType.VARCHAR, limit == null ? null : limit.clientAddress()));
    }

    /** Emits {@code Replayed}, {@code KeyReused} or {@code InProgress}, or completes empty if {@code key} is unused. */
    public Mono<OrderResult> findByIdempotencyKey(IdempotencyKey key) {
        return database.queryOne(
                "select * from claim_idempotency_key($1, $2, $3) where kind is not null",
                OrderRowMapper::mapResult,
                key.email(),
                key.key(),
                key.digests().toArray(String[]::new));
    }

    /**
     * Emits {@code Completed}, {@code NotFound}, {@code InvalidTransition}, or {@code OutOfStock} if the transition
     * must reserve stock again and cannot.
     */
    public Mono<OrderResult> applyTransition(UUID id, OrderTransition transition) {
        return database.queryOne(
                "select * from transition_order($1, $2, $3, $4)",
                OrderRowMapper::mapResult,
                id,
                toWireNames(transition.getSourceStatuses()),
                transition.getTargetStatus().getWireName(),
                STOCK_RESERVING_STATUSES);
    }

    /** Expires due orders until their lines reach {@code maxLineCount}, and emits their count: 0 if none is due. */
    public Mono<Integer> expireOrders(int maxLineCount) {
        return database.queryOne(
                "select expire_orders($1, $2, $3)",
                row -> Columns.getRequired(row, 0, Integer.class),
                maxLineCount,
                toWireNames(OrderTransition.EXPIRE.getSourceStatuses()),
                OrderTransition.EXPIRE.getTargetStatus().getWireName());
    }

    public Mono<Order> findById(UUID id) {
        return database.queryOne(OrderRowMapper.SELECT_ORDERS + "where id = $1", OrderRowMapper::mapOrder, id);
    }

    /** Finds {@code count} orders below {@code beforeNumber}, newest first. A null {@code status} matches all. */
    public Mono<List<Order>> findPage(@Nullable OrderStatus status, long beforeNumber, int count) {
        return status == null
                ? database.query(
                        OrderRowMapper.SELECT_ORDERS + "where " + PAGE_CLAUSE,
                        OrderRowMapper::mapOrder,
                        beforeNumber,
                        count)
                : database.query(
                        OrderRowMapper.SELECT_ORDERS + "where status = $3 and " + PAGE_CLAUSE,
                        OrderRowMapper::mapOrder,
                        beforeNumber,
                        count,
                        status.getWireName());
    }

    private static String[] toWireNames(List<OrderStatus> statuses) {
        return statuses.stream().map(OrderStatus::getWireName).toArray(String[]::new);
    }
}
