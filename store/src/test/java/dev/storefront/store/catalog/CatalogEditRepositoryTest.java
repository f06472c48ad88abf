package dev.storefront.store.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.storefront.store.Columns;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.DatabaseUnavailableException;
import dev.storefront.store.inventory.StockLevel;
import dev.storefront.store.inventory.StockRepository;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class CatalogEditRepositoryTest {
    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createShop(3);

    private final List<Long> productCountsAtNotification = new CopyOnWriteArrayList<>();
    private final CatalogEditRepository edits = new CatalogEditRepository(
            fixture.database,
            () -> fixture.database
                    .queryOne("select count(*) from products", row -> Columns.getLong(row, 0))
                    .doOnNext(productCountsAtNotification::add)
                    .then());

    @Test
    void notifiesListenerAfterEveryWriteAndBeforeEmitting() {
        long id = createProduct("A").block().product().id();
        assertThat(productCountsAtNotification).containsExactly(1L);

        assertThat(edits.updateProduct(id, "{\"stock\": 4}").block().stock()).isEqualTo(4);
        assertThat(productCountsAtNotification).hasSize(2);
        assertThat(new StockRepository(fixture.database).findStock(id).block()).isEqualTo(new StockLevel(id, 4L));

        assertThat(edits.setBanner("Sale").block()).isEqualTo("Sale");
        assertThat(productCountsAtNotification).hasSize(3);
    }

    @Test
    void updateOfUnknownProductCompletesEmpty() {
        assertThat(edits.updateProduct(1, "{}").blockOptional()).isEmpty();
    }

    @Test
    void rejectsDuplicateSku() {
        createProduct("A").block();

        assertThatThrownBy(() -> createProduct("A").block()).isInstanceOf(DuplicateSkuException.class);
    }

    @Test
    void notifiesListenerAfterSubscriberHasCancelled() throws Exception {
        blockInsertsOnAdvisoryLock();
        try (var _ = fixture.acquireAdvisoryLock()) {
            createProduct("A").subscribe().dispose();
            assertThat(productCountsAtNotification).isEmpty();
        }

        await().untilAsserted(() -> assertThat(productCountsAtNotification).containsExactly(1L));
    }

    @Test
    void notifiesListenerAfterTimeout() throws Exception {
        blockInsertsOnAdvisoryLock();
        try (var _ = fixture.acquireAdvisoryLock()) {
            assertThatThrownBy(() -> createProduct("A").block()).isInstanceOf(DatabaseUnavailableException.class);
        }

        assertThat(productCountsAtNotification).hasSize(1);
    }

    @Test
    void repairsIdSequenceAfterRowsWereInsertedWithExplicitIds() {
        fixture.executeScript(
                "insert into products (id, sku, name, price_cents) select i, i, 'n', 1 from generate_series(1, 50) i");

        List<Long> ids = Flux.just("A", "B", "C")
                .flatMap(this::createProduct)
                .map(created -> created.product().id())
                .collectList()
                .block();

        assertThat(ids).hasSize(3).doesNotHaveDuplicates().allMatch(id -> id > 50);
        assertThat(fixture.queryCommitted("select count(*) from products")).isEqualTo("53");
    }

    private Mono<AdminProduct> createProduct(String sku) {
        return edits.createProduct("{\"sku\": \"" + sku + "\", \"name\": \"n\", \"price_cents\": 1}");
    }

    private void blockInsertsOnAdvisoryLock() {
        fixture.executeScript("""
                create function wait_for_lock() returns trigger language plpgsql
                    as $$ begin perform pg_advisory_xact_lock(1); return new; end $$;
                create trigger wait_for_lock before insert on products for each row execute function wait_for_lock()""");
    }
}
