package dev.storefront.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class RequestCoalescerTest {
    private final Sinks.One<String> firstLoad = Sinks.one();
    private final List<Mono<String>> loads = new ArrayList<>(List.of(firstLoad.asMono(), Mono.just("second load")));
    private final RequestCoalescer<String> coalescer = new RequestCoalescer<>(_ -> loads.removeFirst());

    @Test
    void sharesPendingLoadDespiteCancellationAndDoesNotCacheResult() {
        coalescer.apply("key").subscribe().dispose();
        CompletableFuture<String> result = coalescer.apply("key").toFuture();

        firstLoad.tryEmitValue("shared").orThrow();

        assertThat(result).isCompletedWithValue("shared");
        assertNextRequestLoadsAgain();
    }

    @Test
    void propagatesEmptyResult() {
        CompletableFuture<String> result = coalescer.apply("key").toFuture();

        firstLoad.tryEmitEmpty().orThrow();

        assertThat(result).isCompletedWithValue(null);
        assertNextRequestLoadsAgain();
    }

    @Test
    void propagatesError() {
        CompletableFuture<String> result = coalescer.apply("key").toFuture();
        IOException failure = new IOException();

        firstLoad.tryEmitError(failure).orThrow();

        assertThat(result.exceptionNow()).isSameAs(failure);
        assertNextRequestLoadsAgain();
    }

    private void assertNextRequestLoadsAgain() {
        assertThat(coalescer.apply("key").toFuture()).isCompletedWithValue("second load");
    }
}
