package dev.storefront.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class LocalCacheTest {
    private long nowNanos;
    private final CatalogVersionTracker versionTracker = new CatalogVersionTracker(() -> nowNanos);
    private final LocalCache cache = new LocalCache(versionTracker, 10_000);
    private final Sinks.One<String> slowLoader = Sinks.one();

    @BeforeEach
    void initializeVersion() {
        versionTracker.advance("epoch", 5, null, nowNanos);
    }

    @Test
    void cachesValueUntilItsInvalidationKeyChanges() {
        readValue("a", "first");
        versionTracker.advance("epoch", 6, List.of("b"), nowNanos);
        assertThat(readValue("a", "second")).isEqualTo("first");
        versionTracker.advance("epoch", 7, List.of("a"), nowNanos);
        assertThat(readValue("a", "third")).isEqualTo("third");
        versionTracker.advance("epoch", 8, null, nowNanos);
        assertThat(readValue("a", "fourth")).isEqualTo("fourth");
    }

    @Test
    void invalidatesAllEntriesOnNewEpochOrDecreasedVersion() {
        readValue("a", "first");
        versionTracker.advance("restored", 5, List.of(), nowNanos);
        assertThat(readValue("a", "second")).isEqualTo("second");
        versionTracker.advance("restored", 4, null, nowNanos);
        versionTracker.advance("restored", 5, List.of("b"), nowNanos);
        assertThat(readValue("a", "third")).isEqualTo("third");
    }

    @Test
    void measuresLeaseFromStartOfPoll() {
        readValue("a", "cached");
        long polledAtNanos = nowNanos;
        nowNanos += CatalogVersionTracker.LEASE_DURATION.toNanos();
        versionTracker.advance("epoch", 5, List.of(), polledAtNanos);
        assertThat(readValue("a", "loaded")).isEqualTo("loaded");
        versionTracker.advance("epoch", 5, List.of(), nowNanos);
        assertThat(readValue("a", "unused")).isEqualTo("cached");
    }

    @Test
    void becomesCurrentOnlyAfterPollStartedAfterInvalidation() {
        long polledBeforeWriteNanos = nowNanos++;
        versionTracker.invalidate();
        versionTracker.advance("epoch", 5, List.of(), polledBeforeWriteNanos);
        assertThat(versionTracker.isCurrent()).isFalse();
        versionTracker.advance("epoch", 6, List.of(), nowNanos);
        assertThat(versionTracker.isCurrent()).isTrue();
    }

    @Test
    void coalescesConcurrentMissesDespiteCancellation() {
        CompletableFuture<String> firstRead = startRead("a", slowLoader.asMono());
        CompletableFuture<String> secondRead = startRead("a", Mono.just("a second load"));
        firstRead.cancel(true);
        slowLoader.tryEmitValue("shared").orThrow();
        assertThat(secondRead).isCompletedWithValue("shared");
    }

    @Test
    void doesNotCoalesceOrCacheLoadStartedBeforeInvalidation() {
        CompletableFuture<String> slowRead = startRead("a", slowLoader.asMono());
        versionTracker.advance("epoch", 6, List.of("a"), nowNanos);
        assertThat(readValue("a", "new")).isEqualTo("new");
        slowLoader.tryEmitValue("old").orThrow();
        assertThat(slowRead).isCompletedWithValue("old");
        assertThat(readValue("a", "reloaded")).isIn("new", "reloaded");
    }

    @Test
    void doesNotCacheFailedLoad() {
        assertThat(startRead("a", Mono.error(new IllegalStateException()))).isCompletedExceptionally();
        assertThat(readValue("a", "next")).isEqualTo("next");
    }

    @Test
    void getAllLoadsOnlyKeysThatAreNeitherCachedNorPending() {
        readValue("cached", "1");
        CompletableFuture<String> loading = startRead("loading", slowLoader.asMono());
        List<String> requestedKeys = new ArrayList<>();
        CompletableFuture<Map<String, String>> all = cache.getAll(
                        List.of("cached", "loading", "new", "absent"), String::length, keys -> {
                            requestedKeys.addAll(keys);
                            return Mono.just(Map.of("new", "3"));
                        })
                .toFuture();
        slowLoader.tryEmitValue("2").orThrow();
        assertThat(loading).isCompleted();
        assertThat(requestedKeys).containsExactlyInAnyOrder("new", "absent");
        assertThat(all).isCompletedWithValue(Map.of("cached", "1", "loading", "2", "new", "3"));
    }

    @Test
    void evictsEntriesAboveMaxBytes() {
        for (int i = 0; i < 1000; i++) {
            readValue("key " + i, "x".repeat(500));
        }
        assertThat(cache.getUsedBytes()).isBetween(1L, 10_000L);
    }

    private String readValue(String key, String loaderValue) {
        return startRead(key, Mono.just(loaderValue)).getNow("still loading");
    }

    private CompletableFuture<String> startRead(String key, Mono<String> loader) {
        return cache.get(key, key, String::length, () -> loader).toFuture();
    }
}
