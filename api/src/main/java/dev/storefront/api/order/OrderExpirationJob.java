package dev.storefront.api.order;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.store.order.OrderRepository;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Expires unpaid orders and releases their stock. Every instance runs it; row locks prevent duplicate work. */
@Component
final class OrderExpirationJob implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(OrderExpirationJob.class);
    private static final Duration MAX_INTERVAL = Duration.ofSeconds(2);
    // A batch locks its stock rows until it commits, so this bounds how long it can delay an order.
    private static final int BATCH_LINE_COUNT = 1000;

    private final Disposable subscription;

    OrderExpirationJob(OrderRepository orders, OrderProperties properties, EventLoops loops) {
        Duration interval =
                Collections.min(List.of(properties.parseReservationTtl().dividedBy(4), MAX_INTERVAL));
        Mono<Void> expireDueOrders = Mono.defer(() -> orders.expireOrders(BATCH_LINE_COUNT))
                .repeat()
                .takeWhile(expiredCount -> expiredCount > 0)
                .then()
                .doOnError(error -> log.warn("Cannot expire unpaid orders; will retry: {}", error.toString()))
                .onErrorComplete();
        subscription = Mono.delay(
                        interval,
                        Schedulers.fromExecutorService(loops.getGroup().next()))
                .then(expireDueOrders)
                .repeat()
                .subscribe();
    }

    @Override
    public void close() {
        subscription.dispose();
    }
}
