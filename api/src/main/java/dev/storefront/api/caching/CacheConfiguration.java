package dev.storefront.api.caching;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.cache.CacheStatistics;
import dev.storefront.cache.CatalogVersionTracker;
import dev.storefront.cache.LocalCache;
import dev.storefront.cache.RedisCache;
import dev.storefront.cache.RedisConnectionManager;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CacheConfiguration {
    @Bean
    CatalogVersionTracker catalogVersionTracker(MeterRegistry meters) {
        CatalogVersionTracker tracker = new CatalogVersionTracker(System::nanoTime);
        Gauge.builder("cache.fresh", () -> tracker.isCurrent() ? 1 : 0).register(meters);
        return tracker;
    }

    @Bean
    RedisConnectionManager redisConnectionManager(CacheProperties properties, EventLoops loops) {
        String caFile = properties.redisCaFile();
        return new RedisConnectionManager(
                RedisConnectionManager.parseUrl(properties.redisUrl()),
                caFile == null ? null : Path.of(caFile),
                loops.getGroup());
    }

    @Bean
    LocalCache localCache(CacheProperties properties, CatalogVersionTracker tracker, MeterRegistry meters) {
        LocalCache cache = new LocalCache(tracker, properties.getLocalCacheBytes());
        registerReadCounters("local", cache.getStatistics(), meters);
        Gauge.builder("cache.local.bytes", cache::getUsedBytes).register(meters);
        return cache;
    }

    @Bean
    RedisCache redisCache(
            CacheProperties properties,
            CatalogVersionTracker tracker,
            RedisConnectionManager redis,
            MeterRegistry meters) {
        RedisCache cache =
                new RedisCache(tracker, redis.getConnections(), properties.sameWork() ? "java-same-work" : "java");
        registerReadCounters("redis", cache.getStatistics(), meters);
        Gauge.builder("cache.redis.up", () -> cache.isAvailable() ? 1 : 0).register(meters);
        return cache;
    }

    private static void registerReadCounters(String tier, CacheStatistics statistics, MeterRegistry meters) {
        Map.of("hit", statistics.hits(), "miss", statistics.misses(), "bypass", statistics.bypasses())
                .forEach((result, count) -> FunctionCounter.builder("cache.reads", count, LongAdder::sum)
                        .tags("tier", tier, "result", result)
                        .register(meters));
    }
}
