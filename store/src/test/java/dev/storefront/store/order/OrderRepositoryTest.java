package dev.storefront.store.order;

import static dev.storefront.store.order.OrderStoreFixture.ELAPSED_TTL;
import static dev.storefront.store.order.OrderStoreFixture.LONG_TTL;
import static dev.storefront.store.order.OrderStoreFixture.createDraft;
import static dev.storefront.store.order.OrderStoreFixture.createLine;
import static dev.storefront.store.order.OrderStoreFixture.getCompletedOrderId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.Sql;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class OrderRepositoryTest {
    @AutoClose
    private static OrderStoreFixture fixture;

    @BeforeAll
    static void createFixture() {
        fixture = new OrderStoreFixture();
    }

    @BeforeEach
    void resetShop() {
        fixture.resetShop(2, 100);
    }

    @Test
    void concurrentOrdersAndCancellationsDoNotDeadlock() {
        Totals.Line firstLine = createLine(1, 100, 1);
        Totals.Line secondLine = createLine(2, 100, 1);

        // Nothing here retries, so a single deadlock fails the test.
        Flux.range(0, 200)
                .flatMap(
                        i -> fixture.first
                                .placeOrder(
                                        i % 2 == 0
                                                ? createDraft(firstLine, secondLine)
                                                : createDraft(secondLine, firstLine),
                                        LONG_TTL)
                                .flatMap(placed -> fixture.second.applyTransition(
                                        getCompletedOrderId(placed), OrderTransition.CANCEL_BY_CUSTOMER)),
                        3)
                .blockLast();

        assertThat(fixture.shop.queryLong("select count(*) from orders where status = 'cancelled'"))
                .isEqualTo(200);
        assertThat(fixture.shop.queryLong("select sum(available) from stock")).isEqualTo(200);
    }

    @Test
    void expiresEachOrderOnceAcrossInstances() {
        for (int i = 0; i < 20; i++) {
            placeOrder(ELAPSED_TTL, createLine(1, 100, 2), createLine(2, 100, 1));
        }
        placeOrder(LONG_TTL, createLine(1, 100, 5));

        int expired = Flux.range(0, 12)
                .flatMap(i -> (i % 2 == 0 ? fixture.first : fixture.second).expireOrders(3))
                .concatWith(fixture.first.expireOrders(100))
                .reduce(0, Integer::sum)
                .block();

        assertThat(expired).isEqualTo(20);
        assertThat(fixture.getStock(1)).isEqualTo(95);
        assertThat(fixture.getStock(2)).isEqualTo(100);
    }

    @Test
    void boundsExpirationBatchByLineCount() {
        fixture.resetShop(3, 100);
        for (int i = 0; i < 4; i++) {
            placeOrder(ELAPSED_TTL, createLine(1, 100, 1), createLine(2, 100, 1), createLine(3, 100, 1));
        }

        assertThat(Flux.just(1, 6, 6, 6).concatMap(fixture.first::expireOrders).toIterable())
                .containsExactly(1, 2, 1, 0);
    }

    @Test
    void conservesStockWhenPaymentRacesExpiration() {
        for (int round = 1; round <= 40; round++) {
            UUID id = placeOrder(ELAPSED_TTL, createLine(2, 100, 1), createLine(1, 100, 2));
            Mono<?> payment = fixture.first.applyTransition(id, OrderTransition.PAY);
            Mono<?> expiry = fixture.second.expireOrders(10);

            (round % 2 == 0 ? Mono.when(payment, expiry) : Mono.when(expiry, payment)).block();

            assertThat(fixture.first.findById(id).block().status()).isEqualTo(OrderStatus.PAID);
            assertThat(fixture.getStock(1)).isEqualTo(100 - 2 * round);
        }
    }

    @Test
    void rejectsPaymentOfExpiredOrderWhenStockIsInsufficient() {
        UUID expiredId = placeOrder(ELAPSED_TTL, createLine(1, 100, 1), createLine(2, 100, 60));
        fixture.first.expireOrders(10).block();
        placeOrder(LONG_TTL, createLine(2, 100, 60));

        assertThat(fixture.first.applyTransition(expiredId, OrderTransition.PAY).block())
                .isEqualTo(new OrderResult.OutOfStock("P2", 60, 40));
        assertThat(fixture.first.findById(expiredId).block().status()).isEqualTo(OrderStatus.EXPIRED);
        assertThat(fixture.getStock(1)).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "price_cents = 101",
                "taxable = false",
                "tax_class = 'reduced-rate'",
                "published = false",
                "sku = 'renamed'"
            })
    void rejectsOrderWhenProductChangedAfterPricing(String change) {
        fixture.executeStatement("update products set " + change + " where id = 2");

        OrderResult result = fixture.first
                .placeOrder(createDraft(createLine(1, 100, 1), createLine(2, 100, 1)), LONG_TTL)
                .block();

        assertThat(result).isEqualTo(new OrderResult.PricesChanged());
        assertThat(fixture.getStock(1)).isEqualTo(100);
        assertThat(fixture.shop.queryLong("select count(*) from orders")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"sale_starts_at, 100, 60", "sale_ends_at, 60, 100"})
    void acceptsOnlyCurrentPriceBeforeProductIsRepriced(String dateColumn, long storedCents, long currentCents) {
        fixture.shop.scheduleOverdueSale(dateColumn, 60);

        assertThat(fixture.first
                        .placeOrder(createDraft(createLine(1, storedCents, 1)), LONG_TTL)
                        .block())
                .isEqualTo(new OrderResult.PricesChanged());
        assertThat(fixture.first
                        .placeOrder(createDraft(createLine(1, currentCents, 1)), LONG_TTL)
                        .block())
                .isInstanceOf(OrderResult.Completed.class);
    }

    @Test
    void cancellationReleasesOnlyReservedStock() {
        fixture.executeStatement("delete from stock where product_id = 1");
        fixture.executeStatement("update stock set backorder = true where product_id = 2");
        UUID id = placeOrder(LONG_TTL, createLine(1, 100, 500), createLine(2, 100, 500));
        assertThat(fixture.getStock(2)).isEqualTo(-400);
        fixture.executeStatement("insert into stock values (1, 3)");

        fixture.first.applyTransition(id, OrderTransition.CANCEL_BY_CUSTOMER).block();

        assertThat(fixture.getStock(1)).isEqualTo(3);
        assertThat(fixture.getStock(2)).isEqualTo(100);
    }

    @Test
    void cancellationAfterLatePaymentReleasesOnlyStockThatPaymentReserved() {
        UUID id = placeOrder(ELAPSED_TTL, createLine(1, 100, 5));
        fixture.first.expireOrders(1).block();
        fixture.executeStatement("delete from stock where product_id = 1");
        fixture.first.applyTransition(id, OrderTransition.PAY).block();
        fixture.executeStatement("insert into stock values (1, 3)");

        fixture.first.applyTransition(id, OrderTransition.CANCEL_BY_ADMIN).block();

        assertThat(fixture.getStock(1)).isEqualTo(3);
    }

    @Test
    void reportsCommitFailure() {
        fixture.shop.executeScript("""
                create function fail_commit() returns trigger language plpgsql as $$ begin raise 'disk full'; end $$;
                create constraint trigger fail_commit after insert on orders deferrable initially deferred
                    for each row execute function fail_commit()""");
        try {
            assertThatThrownBy(() -> placeOrder(LONG_TTL, createLine(1, 100, 1)))
                    .hasMessageContaining("disk full");
            assertThat(fixture.getStock(1)).isEqualTo(100);
        } finally {
            fixture.shop.executeScript("drop function fail_commit cascade");
        }
    }

    @Test
    void commitsSynchronouslyWhenServerDefaultIsAsynchronous() {
        fixture.shop.executeScript("""
                set synchronous_commit = off;
                select place_order('a@b', 'k', '{d}', null, 'UK', 'GBP', '{P1}', '{1}', '{100}', '{100}', '{t}', array[''],
                                   '{0}', 100, 0, 100, false, null, 1, null, null);
                update products set name = current_setting('synchronous_commit')""");

        assertThat(fixture.shop.queryLong("select count(*) from products where name = 'on'"))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # from,    transition,         allowed, status afterwards, stock afterwards
            placed,    PAY,                true,    paid,      97
            placed,    CANCEL_BY_CUSTOMER, true,    cancelled, 100
            placed,    CANCEL_BY_ADMIN,    true,    cancelled, 100
            placed,    EXPIRE,             true,    expired,   100
            paid,      PAY,                true,    paid,      97
            paid,      CANCEL_BY_CUSTOMER, false,   paid,      97
            paid,      CANCEL_BY_ADMIN,    true,    cancelled, 100
            paid,      EXPIRE,             false,   paid,      97
            cancelled, PAY,                false,   cancelled, 100
            cancelled, CANCEL_BY_CUSTOMER, true,    cancelled, 100
            cancelled, CANCEL_BY_ADMIN,    true,    cancelled, 100
            cancelled, EXPIRE,             false,   cancelled, 100
            expired,   PAY,                true,    paid,      97
            expired,   CANCEL_BY_CUSTOMER, false,   expired,   100
            expired,   CANCEL_BY_ADMIN,    true,    cancelled, 100
            expired,   EXPIRE,             true,    expired,   100
            """)
    void appliesOnlyAllowedTransitions(
            String from, OrderTransition transition, boolean allowed, String expectedStatus, long expectedStock) {
        OrderStatus initialStatus = OrderStatus.fromWireName(from).orElseThrow();
        UUID id = placeOrder(LONG_TTL, createLine(1, 100, 3));
        Stream.of(OrderTransition.values())
                .filter(candidate -> candidate.getTargetStatus() == initialStatus)
                .forEach(setup -> fixture.first.applyTransition(id, setup).block());
        assertThat(fixture.shop.queryCommitted("select status from orders")).isEqualTo(from);

        assertThat(fixture.first.applyTransition(id, transition).block())
                .isEqualTo(
                        allowed ? new OrderResult.Completed(id) : new OrderResult.InvalidTransition(id, initialStatus));

        assertThat(fixture.shop.queryCommitted("select status from orders")).isEqualTo(expectedStatus);
        assertThat(fixture.getStock(1)).isEqualTo(expectedStock);
    }

    @Test
    void statusesHaveStableWireNames() {
        assertThat(Stream.of(OrderStatus.values()).map(OrderStatus::getWireName))
                .containsExactly("placed", "paid", "cancelled", "expired");
        assertThat(OrderStatus.fromWireName("PLACED")).isEmpty();
    }

    @Test
    void reportsUnknownOrder() {
        UUID id = new UUID(0, 1);

        assertThat(fixture.first.applyTransition(id, OrderTransition.PAY).block())
                .isEqualTo(new OrderResult.NotFound(id));
        assertThat(fixture.first.findById(id).blockOptional()).isEmpty();
    }

    @Test
    void storesTotalsWithoutRecomputingThem() {
        OrderDraft template = createDraft(createLine(1, 100, 3));
        Totals totals = new Totals(
                List.of(new Totals.Line("P1", 3, 100, 270, new BigDecimal("8.123456"))), 265, 45, 250, "EUR", true);

        UUID id = getCompletedOrderId(fixture.first
                .placeOrder(new OrderDraft(template.key(), null, "DE", totals, template.prices(), null, null), LONG_TTL)
                .block());

        assertThat(fixture.second.findById(id).block().totals()).isEqualTo(totals);
    }

    @Test
    void rejectsDraftWhosePricesDoNotMatchItsLines() {
        OrderDraft template = createDraft(createLine(1, 100, 1), createLine(2, 100, 1));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new OrderDraft(
                        template.key(),
                        null,
                        "UK",
                        template.totals(),
                        template.prices().reversed(),
                        null,
                        null))
                .withMessageContaining("prices[0]");
    }

    @Test
    void comparesRetryUnderDigestVersionOfStoredOrder() {
        assertThat(fixture.first.findByIdempotencyKey(createKey("a1", "a2")).blockOptional())
                .isEmpty();
        UUID id = getCompletedOrderId(placeWithDigests("a1", "a2"));

        assertThat(fixture.shop.queryCommitted("select digest_version || ' ' || request_digest from orders"))
                .isEqualTo("2 a2");
        assertThat(placeWithDigests("b1", "a2", "b3")).isEqualTo(new OrderResult.Replayed(id));
        assertThat(placeWithDigests("a1", "b2", "a2")).isEqualTo(new OrderResult.KeyReused());
        assertThat(placeWithDigests("a2")).isEqualTo(new OrderResult.KeyReused());
        assertThat(fixture.getStock(1)).isEqualTo(99);
    }

    @Test
    void reportsInProgressWhileAnotherTransactionHasClaimedKey() throws SQLException {
        try (var connection = Sql.connect(fixture.shop.url);
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("select claim_idempotency_key('Ada@example.com', 'key', '{digest}')");

            assertThat(placeWithDigests("digest")).isEqualTo(new OrderResult.InProgress());
            connection.rollback();
        }
    }

    @Test
    void pagesNewestFirstWithOptionalStatusFilter() {
        UUID oldest = placeOrder(LONG_TTL, createLine(1, 100, 1));
        UUID paid = placeOrder(LONG_TTL, createLine(1, 100, 1));
        UUID newest = placeOrder(LONG_TTL, createLine(1, 100, 1));
        fixture.first.applyTransition(paid, OrderTransition.PAY).block();

        List<Order> page = fixture.first.findPage(null, Long.MAX_VALUE, 2).block();

        assertThat(page).extracting(Order::id).containsExactly(newest, paid);
        assertThat(fixture.first
                        .findPage(OrderStatus.PLACED, page.getFirst().number(), 2)
                        .block())
                .extracting(Order::id)
                .containsExactly(oldest);
    }

    private static IdempotencyKey createKey(String... digests) {
        return new IdempotencyKey("ada@example.com", "key", List.of(digests));
    }

    private static OrderResult placeWithDigests(String... digests) {
        return fixture.first
                .placeOrder(createDraft(createKey(digests), createLine(1, 100, 1)), LONG_TTL)
                .block();
    }

    private static UUID placeOrder(Duration reservationTtl, Totals.Line... lines) {
        OrderResult result =
                fixture.first.placeOrder(createDraft(lines), reservationTtl).block();
        return getCompletedOrderId(result);
    }
}
