package dev.storefront.store.changefeed;

import reactor.core.publisher.Mono;

/** Notified after this process has, or may have, changed the catalog. */
@FunctionalInterface
public interface CatalogChangeListener {
    /**
     * Completes when the caches of this process no longer serve data from before the change. It must complete within a
     * timeout of its own and should not fail, because its error replaces the result of the write.
     */
    Mono<Void> onCatalogChanged();
}
