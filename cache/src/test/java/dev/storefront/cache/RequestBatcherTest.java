package dev.storefront.cache;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class RequestBatcherTest {
    private final EventExecutor loop = new DefaultEventExecutor();
    private final List<List<Integer>> loadedBatches = new CopyOnWriteArrayList<>();
    private final RequestBatcher<Integer, String> batcher = new RequestBatcher<>(loop, keys -> {
        loadedBatches.add(keys);
        return keys.contains(-1)
                ? Mono.error(new IllegalStateException("load failed"))
                : Mono.just(keys.stream().collect(toMap(key -> key, key -> "value " + key)));
    });

    @AfterEach
    void stopLoop() {
        var _ = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    @Test
    void combinesOneIterationIntoOneLoadWithoutDuplicates() throws Exception {
        var results = requestInOneIteration(List.of(List.of(1, 2), List.of(2, 3)));

        assertThat(results.get(0).join()).containsEntry(1, "value 1").containsEntry(2, "value 2");
        assertThat(results.get(1).join()).containsEntry(2, "value 2").containsEntry(3, "value 3");
        assertThat(loadedBatches).containsExactly(List.of(1, 2, 3));
    }

    @Test
    void splitsLargeIterationIntoBoundedBatches() throws Exception {
        var keys = IntStream.rangeClosed(0, RequestBatcher.MAX_BATCH_SIZE).mapToObj(List::of);

        requestInOneIteration(keys.toList()).forEach(CompletableFuture::join);

        assertThat(loadedBatches).map(List::size).containsExactly(128, 1);
    }

    @Test
    void failsEveryRequestOfFailedBatchButNoLaterOne() throws Exception {
        for (var result : requestInOneIteration(List.of(List.of(1), List.of(-1)))) {
            assertThatThrownBy(result::join).hasRootCauseMessage("load failed");
        }

        assertThat(requestInOneIteration(List.of(List.of(1))).getFirst().join()).containsOnlyKeys(1);
    }

    @Test
    void completesOtherRequestsWhenOneIsCancelled() throws Exception {
        var results = loop.submit(() -> {
            batcher.apply(List.of(1)).subscribe().dispose();
            return List.of(batcher.apply(List.of(2)).toFuture());
        });

        assertThat(results.get().getFirst().join()).containsEntry(2, "value 2");
    }

    @Test
    void loadsRequestFromAnotherThreadAlone() {
        assertThat(batcher.apply(List.of(7)).block()).containsOnlyKeys(7);
    }

    private List<CompletableFuture<Map<Integer, String>>> requestInOneIteration(List<List<Integer>> requests)
            throws Exception {
        return loop.submit(() -> requests.stream()
                        .map(keys -> batcher.apply(keys).toFuture())
                        .toList())
                .get();
    }
}
