package dev.storefront.api.catalog;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.store.Database;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.catalog.SaleScheduleRepository;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Applies the sales that are due. Every instance runs it, on a dedicated connection, so that a busy pool cannot delay a
 * sale and repricing cannot delay a request or the change feed.
 */
@Component
public final class SaleScheduler implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(SaleScheduler.class);
    // This interval, one repricing batch and the change feed's poll interval must total less than one second.
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    private final EventLoop loop;
    private final Database database;
    private final SaleScheduleRepository sales;
    private final Disposable.Swap subscription = Disposables.swap();
    private final AtomicBoolean failing = new AtomicBoolean();

    SaleScheduler(DatabaseUrl url, EventLoops loops) {
        loop = loops.getGroup().next();
        database = new Database(url, "storefront-sales", 1, loop);
        sales = new SaleScheduleRepository(database);
    }

    /** Completes when the sales that became due during downtime are applied, or on the first failure. */
    public Mono<Void> startScheduling() {
        Mono<Void> applyDueSales = sales.applyDueSales()
                .doOnSuccess(_ -> failing.set(false))
                .doOnError(this::logFirstFailure)
                .onErrorComplete();
        return database.connect()
                .onErrorComplete()
                .then(applyDueSales)
                .doOnTerminate(() -> subscription.update(Mono.delay(POLL_INTERVAL, Schedulers.fromExecutorService(loop))
                        .then(applyDueSales)
                        .repeat()
                        .subscribe()));
    }

    private void logFirstFailure(Throwable error) {
        if (!failing.getAndSet(true) && !subscription.isDisposed()) {
            log.warn("Cannot apply due sales, so cached prices may be stale; will retry: {}", error.toString());
        }
    }

    @Override
    public void close() {
        subscription.dispose();
        database.close();
    }
}
