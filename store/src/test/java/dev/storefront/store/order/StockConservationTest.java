package dev.storefront.store.order;

import static dev.storefront.store.order.OrderStoreFixture.ELAPSED_TTL;
import static dev.storefront.store.order.OrderStoreFixture.LONG_TTL;
import static dev.storefront.store.order.OrderStoreFixture.createDraft;
import static dev.storefront.store.order.OrderStoreFixture.createLine;
import static dev.storefront.store.order.OrderStoreFixture.getCompletedOrderId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.catalog.CatalogEditRepository;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import reactor.core.publisher.Mono;

class StockConservationTest {
    private static final int PRODUCT_COUNT = 3;
    private static final int INITIAL_STOCK = 4;
    private static OrderStoreFixture fixture;

    enum Action {
        PLACE_ORDER,
        PLACE_OVERDUE_ORDER,
        PAY,
        CANCEL_BY_CUSTOMER,
        CANCEL_BY_ADMIN,
        EXPIRE,
        RESTOCK,
        REPRICE,
        ALLOW_BACKORDERS,
        DISALLOW_BACKORDERS,
        SET_STOCK
    }

    record Step(Action action, List<Integer> productIds, int amount) {}

    @BeforeContainer
    static void createFixture() {
        fixture = new OrderStoreFixture();
    }

    @AfterContainer
    static void closeFixture() {
        fixture.close();
    }

    @Provide
    Arbitrary<List<Step>> generateHistories() {
        return Combinators.combine(
                        // Orders are the most frequent step, so that stock is often negative when it is clamped.
                        Arbitraries.oneOf(
                                Arbitraries.of(Action.class),
                                Arbitraries.of(Action.class),
                                Arbitraries.of(Action.PLACE_OVERDUE_ORDER)),
                        Arbitraries.integers()
                                .between(1, PRODUCT_COUNT)
                                .list()
                                .uniqueElements()
                                .ofMinSize(1),
                        Arbitraries.integers().between(1, 6))
                .as(Step::new)
                .list()
                .ofMinSize(15)
                .ofMaxSize(40);
    }

    @Property(seed = "7", tries = 25)
    void conservesStockAndStoresTotals(@ForAll("generateHistories") List<Step> history) {
        fixture.resetShop(PRODUCT_COUNT, INITIAL_STOCK);
        ShopModel model = new ShopModel();
        for (Step step : history) {
            model.applyStep(step);
            IntStream.rangeClosed(1, PRODUCT_COUNT).forEach(model::assertStock);
        }
        Statistics.label("released clamped stock")
                .collect(model.releasedClampedStock)
                .coverage(coverage -> coverage.check(true).count(count -> count >= 5));
        Statistics.collect(model.linesByOrderId.isEmpty());
        Statistics.coverage(coverage -> coverage.check(false).percentage(percentage -> percentage > 50));
        model.linesByOrderId.forEach((id, lines) -> {
            long subtotal = lines.stream()
                    .mapToLong(line -> line.qty() * line.unitPriceCents())
                    .sum();
            assertThat(fixture.first.findById(id).block().totals().lines()).isEqualTo(lines);
            assertThat(fixture.shop.queryLong("select total_cents - tax_cents from orders where id = '" + id + "'"))
                    .isEqualTo(subtotal);
        });
        assertThat(fixture.shop.queryLong("select count(*) from orders")).isEqualTo(model.linesByOrderId.size());
    }

    /** The expected state, maintained independently of the database. */
    private static final class ShopModel {
        private final long[] receivedStock = new long[PRODUCT_COUNT + 1];
        private final long[] prices = new long[PRODUCT_COUNT + 1];
        private final boolean[] allowsBackorders = new boolean[PRODUCT_COUNT + 1];
        private final Map<UUID, List<Totals.Line>> linesByOrderId = new LinkedHashMap<>();
        private final long[] previousSoldUnits = new long[PRODUCT_COUNT + 1];
        private final boolean[] wasClamped = new boolean[PRODUCT_COUNT + 1];
        boolean releasedClampedStock;

        ShopModel() {
            Arrays.fill(receivedStock, INITIAL_STOCK);
            Arrays.fill(prices, 100);
            setBackorders(1, true);
            setBackorders(2, true);
        }

        void applyStep(Step step) {
            int productId = step.productIds().get(0);
            switch (step.action()) {
                case PLACE_ORDER, PLACE_OVERDUE_ORDER -> placeOrder(step);
                case PAY, CANCEL_BY_CUSTOMER, CANCEL_BY_ADMIN -> applyTransition(step);
                case EXPIRE -> fixture.second.expireOrders(step.amount()).block();
                case RESTOCK -> {
                    long expectedStock = fixture.getStock(productId) + step.amount();
                    // A positive result is a count of what is left to sell, which supersedes an earlier clamp.
                    receivedStock[productId] = expectedStock > 0
                            ? countSoldUnits(productId) + expectedStock
                            : receivedStock[productId] + step.amount();
                    fixture.executeStatement("update stock set available = available + %d where product_id = %d"
                            .formatted(step.amount(), productId));
                }
                case ALLOW_BACKORDERS -> step.productIds().forEach(id -> setBackorders(id, true));
                case DISALLOW_BACKORDERS -> step.productIds().forEach(id -> setBackorders(id, false));
                case SET_STOCK -> {
                    long stock = step.amount() / 3;
                    // An admin cannot state a negative count, so 0 does not supersede a negative balance.
                    if (stock > 0 || fixture.getStock(productId) > 0) {
                        receivedStock[productId] = countSoldUnits(productId) + stock;
                    }
                    editProduct(productId, "{\"stock\":" + stock + "}");
                }
                case REPRICE -> {
                    prices[productId] += step.amount();
                    fixture.executeStatement("update products set price_cents = %d where id = %d"
                            .formatted(prices[productId], productId));
                }
            }
        }

        /** Available stock is the balance, except that a clamp raises a negative balance, to 0 at most. */
        void assertStock(int productId) {
            long soldUnits = countSoldUnits(productId);
            long balance = receivedStock[productId] - soldUnits;
            long clampedBalance = Math.max(balance, 0);
            long stock = fixture.getStock(productId);
            assertThat(stock).isBetween(allowsBackorders[productId] ? balance : clampedBalance, clampedBalance);
            releasedClampedStock |= wasClamped[productId] && soldUnits < previousSoldUnits[productId];
            wasClamped[productId] = stock > balance;
            previousSoldUnits[productId] = soldUnits;
        }

        private long countSoldUnits(int productId) {
            return fixture.shop.queryLong("select coalesce(sum(qty), 0) from orders join order_lines on order_id = id"
                    + " where status in ('placed', 'paid') and product_id = " + productId);
        }

        private void setBackorders(int productId, boolean allowed) {
            allowsBackorders[productId] = allowed;
            editProduct(productId, "{\"backorder\":" + allowed + "}");
        }

        private void editProduct(int productId, String fieldsJson) {
            new CatalogEditRepository(fixture.shop.database, Mono::empty)
                    .updateProduct(productId, fieldsJson)
                    .block();
        }

        private void placeOrder(Step step) {
            boolean sufficientStock = step.productIds().stream()
                    .allMatch(productId -> allowsBackorders[productId] || fixture.getStock(productId) >= step.amount());
            OrderDraft draft = createDraft(step.productIds().stream()
                    .map(productId -> createLine(productId, prices[productId], step.amount()))
                    .toArray(Totals.Line[]::new));
            OrderResult result = fixture.first
                    .placeOrder(draft, step.action() == Action.PLACE_ORDER ? LONG_TTL : ELAPSED_TTL)
                    .block();
            assertThat(result)
                    .isInstanceOf(sufficientStock ? OrderResult.Completed.class : OrderResult.OutOfStock.class);
            if (sufficientStock) {
                linesByOrderId.put(
                        getCompletedOrderId(result),
                        step.productIds().stream()
                                .map(productId -> createLine(productId, prices[productId], step.amount()))
                                .toList());
            }
        }

        private void applyTransition(Step step) {
            if (!linesByOrderId.isEmpty()) {
                UUID id = new ArrayList<>(linesByOrderId.keySet()).get(step.amount() % linesByOrderId.size());
                fixture.second
                        .applyTransition(
                                id, OrderTransition.valueOf(step.action().name()))
                        .block();
            }
        }
    }
}
