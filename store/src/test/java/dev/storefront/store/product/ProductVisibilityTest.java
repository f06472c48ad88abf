package dev.storefront.store.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.Columns;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.search.ProductSearchRepository;
import dev.storefront.store.search.SearchResult;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

class ProductVisibilityTest {
    // Index and heap reads for one page; a scan of the unlisted products reads thousands of rows.
    private static final int MAX_ROW_READ_COUNT = 100;

    @AutoClose
    private static final DatabaseFixture FIXTURE = DatabaseFixture.createShop(1);

    private final ProductRepository products = new ProductRepository(FIXTURE.database);

    /** Only the first and the last product are listed, and the others lie between them in every order. */
    @BeforeAll
    static void insertProducts() {
        FIXTURE.executeScript("""
                insert into products (id, sku, name, handle, category, price_cents, popularity, featured, visibility)
                select i, i, 'Tea', case when i <= 3 then 'tea' else '' end, 'c', i, -i, true,
                       case when i = 1 then 'visible' when i = 5000 then 'catalog' when i % 2 = 0 then 'search' else 'hidden' end
                from generate_series(1, 5000) i;
                analyze products""");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "c")
    void idOrderOmitsUnlistedProductsWithoutReadingThem(String category) {
        assertThat(queryWithinReadLimit(() -> products.findPage(category, 0, 2)))
                .map(Product::id)
                .containsExactly(1L, 5000L);
        assertThat(queryWithinReadLimit(() -> products.findRange(category, 0, 63, 2)))
                .map(Product::id)
                .containsExactly(1L, 5000L);
    }

    @ParameterizedTest
    @CsvSource({"PRICE_ASC, ''", "PRICE_ASC, c", "PRICE_DESC, ''", "PRICE_DESC, c", "POPULARITY, ''", "POPULARITY, c"})
    void sortedOrderOmitsUnlistedProductsWithoutReadingThem(SortOrder sortOrder, String category) {
        var listing = new ProductListing(sortOrder, category, "");
        assertThat(queryWithinReadLimit(() -> products.findSorted(listing, sortOrder.getStartPosition(), 2)))
                .map(positioned -> positioned.product().id())
                .containsExactlyInAnyOrder(1L, 5000L);
    }

    @Test
    void homePageListsOmitUnlistedProducts() {
        assertThat(queryWithinReadLimit(products::findMostPopular))
                .map(Product::id)
                .containsExactly(1L, 5000L);
        assertThat(queryWithinReadLimit(new ProductSearchRepository(FIXTURE.database)::findFeatured))
                .map(SearchResult::id)
                .containsExactly(1L, 5000L);
    }

    @Test
    void findsUnlistedProductsByIdHandleAndSku() {
        assertThat(products.findProducts(List.of(3L)).block().getFirst().sku()).isEqualTo("3");
        assertThat(products.findSorted(new ProductListing(SortOrder.ID, "", "tea"), SortOrder.ID.getStartPosition(), 10)
                        .block())
                .hasSize(3);
        assertThat(products.findPrices(List.of("2", "3")).block()).hasSize(2);
    }

    private static <T> List<T> queryWithinReadLimit(Supplier<Mono<List<T>>> query) {
        long initialCount = getRowReadCount();
        List<T> rows = query.get().block();
        assertThat(getRowReadCount() - initialCount).as("rows read").isBetween(1L, (long) MAX_ROW_READ_COUNT);
        return rows;
    }

    private static long getRowReadCount() {
        FIXTURE.database.query("select pg_stat_force_next_flush()", _ -> true).block();
        return FIXTURE.database.queryOne("""
                        select (seq_tup_read + (select sum(idx_tup_read) from pg_stat_user_indexes i where i.relid = t.relid))::bigint
                        from pg_stat_user_tables t where relname = 'products'""", row -> Columns.getLong(row, 0)).block();
    }
}
