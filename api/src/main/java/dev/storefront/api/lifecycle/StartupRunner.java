package dev.storefront.api.lifecycle;

import dev.storefront.api.caching.ChangeFeedPoller;
import dev.storefront.api.catalog.SaleScheduler;
import dev.storefront.api.lifecycle.warmup.WarmUpServer;
import dev.storefront.api.web.WebProperties;
import dev.storefront.cache.RedisConnectionManager;
import dev.storefront.store.Database;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Runs after the port opens. When it returns, Spring Boot marks the instance as accepting traffic. */
@Component
final class StartupRunner implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(StartupRunner.class);
    private static final int WARM_UP_REQUEST_COUNT = 40_000;

    private final ApplicationContext context;
    private final Database database;
    private final ChangeFeedPoller changeFeed;
    private final SaleScheduler sales;
    private final RedisConnectionManager redis;
    private final HeapManager heapManager;
    private final Duration warmUpTimeout;
    private final String host;

    StartupRunner(
            ApplicationContext context,
            Database database,
            ChangeFeedPoller changeFeed,
            SaleScheduler sales,
            RedisConnectionManager redis,
            HeapManager heapManager,
            LifecycleProperties properties,
            WebProperties web) {
        this.context = context;
        this.database = database;
        this.changeFeed = changeFeed;
        this.sales = sales;
        this.redis = redis;
        this.heapManager = heapManager;
        warmUpTimeout = Duration.ofSeconds(properties.warmUpSeconds());
        host = web.host();
    }

    @Override
    public void run(ApplicationArguments arguments) {
        // Sales first, so that the first poll invalidates the prices that expired in Redis during downtime.
        Mono.when(
                        sales.startScheduling().then(changeFeed.startPolling()),
                        database.connect().onErrorComplete(),
                        redis.awaitFirstAttempts())
                .block();
        if (warmUpTimeout.isPositive()) {
            try (WarmUpServer server = new WarmUpServer(context)) {
                log.info(
                        "Warmed up with {} requests",
                        server.createClient()
                                .sendRequests(WARM_UP_REQUEST_COUNT, warmUpTimeout)
                                .block());
            } catch (RuntimeException e) {
                log.warn("The warm-up failed, so the first requests will be slow", e);
            }
        }
        heapManager.start();
        log.info("Ready on {}:{}", host, context.getEnvironment().getProperty("local.server.port"));
    }
}
