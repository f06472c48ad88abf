package dev.storefront.api.order;

import dev.storefront.api.cart.Cart;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.pricing.PriceCalculator;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.store.Workload;
import dev.storefront.store.order.Order;
import dev.storefront.store.order.OrderDraft;
import dev.storefront.store.order.OrderRepository;
import dev.storefront.store.order.OrderResult;
import dev.storefront.store.order.OrderStatus;
import dev.storefront.store.order.OrderTransition;
import dev.storefront.store.order.Totals;
import dev.storefront.store.order.UnpaidLimit;
import dev.storefront.store.product.Catalog;
import dev.storefront.store.product.Price;
import dev.storefront.store.shop.ShopMetadata;
import dev.storefront.store.shop.ShopSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Places, reads and transitions orders. */
@Service
public class OrderService {
    private static final int MAX_PRICING_ATTEMPTS = 3;

    /** {@code replayed} means that an earlier request with the same idempotency key placed the order. */
    public record PlacedOrder(UUID id, OrderStatus status, Totals totals, boolean replayed) {}

    private final Catalog catalog;
    private final ShopSettingsService shop;
    private final PriceCalculator calculator;
    private final OrderRepository orders;
    private final Duration reservationTtl;
    private final int unpaidUnitLimit;

    OrderService(
            Catalog catalog,
            ShopSettingsService shop,
            PriceCalculator calculator,
            OrderRepository orders,
            OrderProperties properties,
            ShopMetadata metadata) {
        this.catalog = catalog;
        this.shop = shop;
        this.calculator = calculator;
        this.orders = orders;
        reservationTtl = properties.parseReservationTtl();
        unpaidUnitLimit = metadata.demo() ? 0 : properties.unpaidUnitLimit();
    }

    /**
     * Prices the cart from Postgres and calculates tax before the transaction starts, so that a slow tax service holds
     * no lock. The transaction verifies that the prices and settings are unchanged.
     */
    public Mono<PlacedOrder> placeOrder(NewOrder order, Requester requester) {
        UnpaidLimit limit = unpaidUnitLimit == 0 || requester.admin()
                ? null
                : new UnpaidLimit(unpaidUnitLimit, requester.clientAddress());
        // If pricing fails, look up order.key(): an idempotent retry must return the existing order.
        return attemptOrder(order, limit, 1)
                .onErrorResume(
                        DomainException.class,
                        error -> orders.findByIdempotencyKey(order.key())
                                .flatMap(this::replayOrder)
                                .switchIfEmpty(Mono.error(error)))
                .contextWrite(Workload.ORDER::addTo);
    }

    public Mono<Order> getOrder(UUID id) {
        return orders.findById(id).switchIfEmpty(Mono.error(() -> new OrderNotFoundException(id.toString())));
    }

    /** Newest first. */
    public Mono<List<Order>> listOrders(@Nullable OrderStatus status, long beforeNumber, int count) {
        return orders.findPage(status, beforeNumber, count);
    }

    /** Changes nothing if the order already has the transition's target status. */
    public Mono<Order> applyTransition(UUID id, OrderTransition transition) {
        return orders.applyTransition(id, transition)
                .map(OrderErrorMapper::getOrderIdOrThrow)
                .flatMap(this::getOrder)
                .contextWrite(Workload.ORDER::addTo);
    }

    private Mono<PlacedOrder> attemptOrder(NewOrder order, @Nullable UnpaidLimit limit, int attempt) {
        // Stale cached settings can be the reason for a further attempt.
        return (attempt == 1 ? shop.getSettings() : shop.loadSettings())
                .flatMap(settings -> createDraft(order, limit, settings))
                .flatMap(draft -> orders.placeOrder(draft, reservationTtl).flatMap(result -> switch (result) {
                    case OrderResult.Completed(UUID id) ->
                        Mono.just(new PlacedOrder(id, OrderStatus.PLACED, draft.totals(), false));
                    case OrderResult.PricesChanged _
                    when attempt < MAX_PRICING_ATTEMPTS -> attemptOrder(order, limit, attempt + 1);
                    default -> replayOrder(result);
                }));
    }

    private Mono<OrderDraft> createDraft(NewOrder order, @Nullable UnpaidLimit limit, ShopSettings settings) {
        Cart cart = order.cart();
        return catalog.findPrices(List.copyOf(cart.quantityBySku().keySet())).flatMap(prices -> {
            Map<String, Price> priceBySku = prices.stream().collect(Collectors.toMap(Price::sku, price -> price));
            return calculator
                    .calculateTotals(settings, cart.quantityBySku(), cart.destination(), priceBySku::get)
                    .map(totals -> {
                        requireExpectedTotal(order.expectedTotalCents(), totals);
                        List<Price> linePrices = totals.lines().stream()
                                .map(line -> Objects.requireNonNull(priceBySku.get(line.sku())))
                                .toList();
                        return new OrderDraft(
                                order.key(),
                                order.shippingAddressJson(),
                                cart.destination().resolveRegion(settings),
                                totals,
                                linePrices,
                                settings.pricingDigest(),
                                limit);
                    });
        });
    }

    private static void requireExpectedTotal(@Nullable Long expectedTotalCents, Totals totals) {
        if (expectedTotalCents != null && expectedTotalCents != totals.totalCents()) {
            throw new DomainException(
                    ErrorCode.PRICE_CHANGED,
                    "The total is now " + totals.totalCents() + ", but expected_total_cents is " + expectedTotalCents);
        }
    }

    /** Returns the existing order that {@code result} names, or throws the error that it represents. */
    private Mono<PlacedOrder> replayOrder(OrderResult result) {
        return getOrder(OrderErrorMapper.getOrderIdOrThrow(result))
                .map(order -> new PlacedOrder(order.id(), order.status(), order.totals(), true));
    }
}
