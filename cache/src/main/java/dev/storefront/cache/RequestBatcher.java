package dev.storefront.cache;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorGroup;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Combines the loads that one event loop iteration requests into one call to the loader. The call is made at the end of
 * that iteration, so it adds no wait. The emitted map can contain other callers' keys, and must not be modified.
 */
public final class RequestBatcher<K, V> implements Function<List<K>, Mono<Map<K, V>>> {
    /** A batch is closed when it has this many keys. */
    static final int MAX_BATCH_SIZE = 128;

    private final Function<List<K>, Mono<Map<K, V>>> loader;
    private final List<LoopBatcher> loopBatchers = new ArrayList<>();

    /** {@code loader} must terminate within a timeout of its own. */
    public RequestBatcher(EventExecutorGroup loops, Function<List<K>, Mono<Map<K, V>>> loader) {
        this.loader = loader;
        loops.forEach(loop -> loopBatchers.add(new LoopBatcher(loop)));
    }

    /** A subscription from outside the event loops is not batched. Cancellation does not stop a batch. */
    @Override
    public Mono<Map<K, V>> apply(List<K> keys) {
        return Mono.create(sink -> {
            for (LoopBatcher batcher : loopBatchers) {
                if (batcher.loop.inEventLoop()) {
                    batcher.addRequest(keys, sink);
                    return;
                }
            }
            Batch batch = new Batch();
            batch.addRequest(keys, sink);
            batch.executeLoad();
        });
    }

    /** Confined to its event loop. */
    private final class LoopBatcher {
        private final EventExecutor loop;
        private @Nullable Batch openBatch;

        LoopBatcher(EventExecutor loop) {
            this.loop = loop;
        }

        void addRequest(List<K> keys, MonoSink<Map<K, V>> sink) {
            Batch batch = openBatch;
            if (batch == null || batch.keys.size() >= MAX_BATCH_SIZE) {
                batch = openNextBatch();
            }
            batch.addRequest(keys, sink);
        }

        private Batch openNextBatch() {
            Batch batch = new Batch();
            loop.execute(() -> {
                openBatch = null;
                batch.executeLoad();
            });
            openBatch = batch;
            return batch;
        }
    }

    private final class Batch {
        private final Set<K> keys = new LinkedHashSet<>();
        private final List<MonoSink<Map<K, V>>> sinks = new ArrayList<>();

        void addRequest(List<K> requestedKeys, MonoSink<Map<K, V>> sink) {
            keys.addAll(requestedKeys);
            sinks.add(sink);
        }

        void executeLoad() {
            Mono.defer(() -> loader.apply(List.copyOf(keys)))
                    .defaultIfEmpty(Map.of())
                    .subscribe(
                            values -> sinks.forEach(sink -> sink.success(values)),
                            error -> sinks.forEach(sink -> sink.error(error)));
        }
    }
}
