package dev.storefront.api.caching;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.cache.CatalogVersionTracker;
import dev.storefront.store.Database;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.changefeed.CatalogChangeListener;
import dev.storefront.store.changefeed.ChangeFeed;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Updates the {@link CatalogVersionTracker}, on a dedicated connection so that a busy pool cannot starve it. */
@Component
public final class ChangeFeedPoller implements CatalogChangeListener, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ChangeFeedPoller.class);
    private static final long POLL_INTERVAL_MILLIS = 250;
    private static final Duration POLL_AFTER_WRITE_TIMEOUT = Duration.ofMillis(400);

    private final CatalogVersionTracker tracker;
    private final EventLoop loop;
    private final Database database;
    private final ChangeFeed feed;
    private volatile boolean closed;
    private volatile boolean failing;

    ChangeFeedPoller(DatabaseUrl url, CatalogVersionTracker tracker, EventLoops loops) {
        this.tracker = tracker;
        loop = loops.getGroup().next();
        database = new Database(url, "storefront-feed", 1, loop);
        feed = new ChangeFeed(database);
    }

    /** Completes after the first poll, successful or not. Polling continues until {@link #close}. */
    public Mono<Void> startPolling() {
        return database.connect()
                .onErrorComplete()
                .then(pollChanges().onErrorComplete())
                .doOnTerminate(this::schedulePoll);
    }

    /** Once this completes, this instance never serves a cache entry that the preceding write replaced. */
    @Override
    public Mono<Void> onCatalogChanged() {
        return pollChanges()
                .timeout(POLL_AFTER_WRITE_TIMEOUT)
                .onErrorResume(_ -> Mono.fromRunnable(tracker::invalidate));
    }

    private Mono<Void> pollChanges() {
        return Mono.defer(() -> {
            long requestNanos = System.nanoTime();
            long sinceVersion = tracker.getVersion();
            return feed.findChangesSince(sinceVersion)
                    .doOnNext(changes -> tracker.advance(
                            changes.epoch(),
                            changes.version(),
                            sinceVersion > tracker.getVersion() ? null : changes.invalidationKeys(),
                            requestNanos))
                    .doOnSuccess(_ -> logRecovery())
                    .doOnError(this::logFailure)
                    .then();
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each poll schedules the next.
    private void schedulePoll() {
        if (!closed) {
            loop.schedule(
                    () -> pollChanges()
                            .onErrorComplete()
                            .doOnTerminate(this::schedulePoll)
                            .subscribe(),
                    POLL_INTERVAL_MILLIS,
                    TimeUnit.MILLISECONDS);
        }
    }

    private void logFailure(Throwable error) {
        if (!failing && !closed) {
            failing = true;
            log.warn("Cannot poll the change feed; caches are bypassed: {}", error.getMessage());
        }
    }

    private void logRecovery() {
        if (failing) {
            failing = false;
            log.info("The change feed has recovered");
        }
    }

    @Override
    public void close() {
        closed = true;
        database.close();
    }
}
