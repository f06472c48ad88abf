package dev.storefront.store.changefeed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.DatabaseFixture;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChangeFeedTest {
    private static final double DEFAULT_JIT_ABOVE_COST = 100_000;

    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createShop(1);

    private final ChangeFeed feed = new ChangeFeed(fixture.database);
    private long startVersion;

    @BeforeEach
    void insertCatalog() {
        fixture.executeScript("""
                insert into products (id, sku, name, price_cents) select i, 'P' || i, 'n', 1 from generate_series(1, 1500) i;
                insert into stock values (1, 5);
                insert into banner (text) values ('')""");
        startVersion = feed.findChangesSince(0).block().version();
    }

    @Test
    void planCostIsBelowJitThresholdOnUnanalyzedTables() {
        String rootNode = fixture.queryCommitted("explain " + ChangeFeed.CHANGES_SINCE_SQL.replace("$1", "0"));

        double totalCost = Double.parseDouble(rootNode.replaceFirst(".*cost=[0-9.]+\\.\\.([0-9.]+) .*", "$1"));
        assertThat(totalCost).as(rootNode).isLessThan(DEFAULT_JIT_ABOVE_COST);
    }

    @Test
    void ignoresStockUpdatesEmptyUpdatesAndRollbacks() {
        fixture.executeScript("update stock set available = 1; update products set name = 'x' where false");
        fixture.executeScript("begin; update products set name = 'x'; rollback");

        assertThat(findKeysSince(startVersion)).isEmpty();
    }

    @Test
    void triggerWritesTheKeysOfInvalidationKeys() {
        fixture.executeScript("update products set sku = 'NEW' where id = 2; update banner set text = 'x'");

        assertThat(findKeysSince(startVersion))
                .containsExactlyInAnyOrder("product:2", "price:P2", "price:NEW", "listing", "banner")
                .containsExactlyInAnyOrder(
                        InvalidationKeys.forProduct(2),
                        InvalidationKeys.forPrice("P2"),
                        InvalidationKeys.forPrice("NEW"),
                        InvalidationKeys.LISTING,
                        InvalidationKeys.BANNER);
    }

    @Test
    void bulkUpdateInvalidatesEveryKey() {
        fixture.executeScript("update products set name = 'x'");

        assertThat(findKeysSince(startVersion)).isNull();
    }

    @Test
    void invalidatesEveryKeyForVersionOlderThanRetainedLog() {
        fixture.executeScript("do $$ begin for i in 1..1100 loop update banner set text = i; commit; end loop; end $$");

        assertThat(fixture.queryLong("select count(*) from catalog_changes")).isEqualTo(1000);
        assertThat(findKeysSince(startVersion)).isNull();
        assertThat(findKeysSince(startVersion + 100)).containsExactly("banner");
    }

    private List<String> findKeysSince(long version) {
        return feed.findChangesSince(version).block().invalidationKeys();
    }
}
