package dev.storefront.store.order;

import static dev.storefront.store.order.OrderStoreFixture.ELAPSED_TTL;
import static dev.storefront.store.order.OrderStoreFixture.LONG_TTL;
import static dev.storefront.store.order.OrderStoreFixture.createLine;
import static dev.storefront.store.order.OrderStoreFixture.getCompletedOrderId;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;

class UnpaidLimitTest {
    private static final int MAX_UNIT_COUNT = 10;
    private static final int PRODUCT_COUNT = 12;

    @AutoClose
    private static final OrderStoreFixture FIXTURE = new OrderStoreFixture();

    @BeforeEach
    void resetShop() {
        FIXTURE.resetShop(PRODUCT_COUNT, 1000);
    }

    /** Each order has a different product, so that stock row locks do not serialize the orders. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void isExactAcrossConcurrentInstances(boolean sharesEmail) {
        for (int round = 0; round < 10; round++) {
            String sharedValue = "shared-" + round;
            List<OrderResult> results = Flux.range(1, PRODUCT_COUNT)
                    .flatMap(i -> (i % 2 == 0 ? FIXTURE.first : FIXTURE.second)
                            .placeOrder(
                                    sharesEmail
                                            ? createDraft(sharedValue, sharedValue + i, createLine(i, 100, 5))
                                            : createDraft(sharedValue + i, sharedValue, createLine(i, 100, 5)),
                                    LONG_TTL))
                    .collectList()
                    .block();

            assertThat(results)
                    .filteredOn(OrderResult.Completed.class::isInstance)
                    .hasSize(2);
            assertThat(results)
                    .filteredOn(new OrderResult.UnpaidLimitExceeded(5, MAX_UNIT_COUNT)::equals)
                    .hasSize(PRODUCT_COUNT - 2);
        }
    }

    @Test
    void replaysOrderAtLimitWithoutCountingIt() {
        OrderDraft draft = createDraft("ada", "client", createLine(1, 100, 6));
        UUID id = getCompletedOrderId(FIXTURE.first.placeOrder(draft, LONG_TTL).block());

        assertThat(FIXTURE.second.placeOrder(draft, LONG_TTL).block()).isEqualTo(new OrderResult.Replayed(id));
        getCompletedOrderId(FIXTURE.first
                .placeOrder(createDraft("ada", "client", createLine(1, 100, 4)), LONG_TTL)
                .block());
    }

    @ParameterizedTest
    @EnumSource
    void releasesUnitsAndErasesAddressAfterTransition(OrderTransition transition) {
        Totals.Line line = createLine(1, 100, MAX_UNIT_COUNT);
        UUID id = getCompletedOrderId(FIXTURE.first
                .placeOrder(createDraft("ada", "client", line), ELAPSED_TTL)
                .block());

        (transition == OrderTransition.EXPIRE
                        ? FIXTURE.first.expireOrders(1)
                        : FIXTURE.first.applyTransition(id, transition))
                .block();

        assertThat(FIXTURE.shop.queryLong("select count(client_address) from orders"))
                .isZero();
        getCompletedOrderId(FIXTURE.first
                .placeOrder(createDraft("ada", "client", line), LONG_TTL)
                .block());
    }

    private static OrderDraft createDraft(String email, String clientAddress, Totals.Line line) {
        IdempotencyKey key = new IdempotencyKey(email, UUID.randomUUID().toString(), List.of("digest"));
        OrderDraft draft = OrderStoreFixture.createDraft(key, line);
        return new OrderDraft(
                key, null, "UK", draft.totals(), draft.prices(), null, new UnpaidLimit(MAX_UNIT_COUNT, clientAddress));
    }
}
