package dev.storefront.cache;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Shares one load among concurrent requests for a key. Results are not cached, and cancellation does not stop a load. */
public final class RequestCoalescer<V> implements Function<String, Mono<V>> {
    private final Function<String, Mono<V>> loader;
    private final Map<String, CompletableFuture<V>> pendingLoads = new ConcurrentHashMap<>();

    /** {@code loader} must terminate within a timeout of its own. */
    public RequestCoalescer(Function<String, Mono<V>> loader) {
        this.loader = loader;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both results.
    public Mono<V> apply(String key) {
        CompletableFuture<V> newLoad = new CompletableFuture<>();
        CompletableFuture<V> existingLoad = pendingLoads.putIfAbsent(key, newLoad);
        if (existingLoad != null) {
            return Mono.fromFuture(existingLoad, true);
        }
        Mono.defer(() -> loader.apply(key)).toFuture().whenComplete((value, error) -> {
            pendingLoads.remove(key);
            if (error == null) {
                newLoad.complete(value);
            } else {
                newLoad.completeExceptionally(error);
            }
        });
        return Mono.fromFuture(newLoad, true);
    }
}
