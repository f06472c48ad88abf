package dev.storefront.store.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.product.Price;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** An empty shop with two connection pools, as two instances of the service would have. */
final class OrderStoreFixture implements AutoCloseable {
    static final Duration LONG_TTL = Duration.ofHours(1);
    static final Duration ELAPSED_TTL = Duration.ZERO;

    final DatabaseFixture shop = DatabaseFixture.createShop(3);
    private final DatabaseFixture secondPool = new DatabaseFixture(shop.url, 3);
    final OrderRepository first = new OrderRepository(shop.database);
    final OrderRepository second = new OrderRepository(secondPool.database);

    /** Deletes all orders and creates products P1, P2 and so on, at 100 cents and with {@code stock} units each. */
    void resetShop(int productCount, int stock) {
        shop.executeScript("""
                delete from orders;
                delete from products;
                insert into products (id, sku, name, price_cents) select i, 'P' || i, 'Item', 100 from generate_series(1, %d) i;
                insert into stock select id, %d from products""".formatted(productCount, stock));
    }

    void executeStatement(String sql) {
        shop.database.query(sql, _ -> true).block();
    }

    long getStock(int productId) {
        return shop.queryLong("select available from stock where product_id = " + productId);
    }

    static Totals.Line createLine(int productId, long priceCents, int qty) {
        return new Totals.Line("P" + productId, qty, priceCents, qty * priceCents, null);
    }

    static OrderDraft createDraft(Totals.Line... lines) {
        return createDraft(
                new IdempotencyKey("ada@example.com", UUID.randomUUID().toString(), List.of("digest")), lines);
    }

    static OrderDraft createDraft(IdempotencyKey key, Totals.Line... lines) {
        long subtotal =
                Arrays.stream(lines).mapToLong(Totals.Line::lineTotalCents).sum();
        return new OrderDraft(
                key,
                null,
                "UK",
                new Totals(List.of(lines), subtotal, 7, subtotal + 7, "GBP", false),
                Arrays.stream(lines)
                        .map(line -> new Price(line.sku(), line.unitPriceCents(), true, ""))
                        .toList(),
                null,
                null);
    }

    static UUID getCompletedOrderId(OrderResult result) {
        assertThat(result).isInstanceOf(OrderResult.Completed.class);
        return ((OrderResult.Completed) result).orderId();
    }

    @Override
    public void close() {
        shop.close();
        secondPool.close();
    }
}
