package dev.storefront.store.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.DatabaseFixture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedProductQueryTest {
    @AutoClose
    private static final DatabaseFixture FIXTURE = DatabaseFixture.createShop(1);

    @BeforeAll
    static void insertProducts() {
        FIXTURE.executeScript("""
                insert into products (sku, name, handle, category, price_cents, popularity, published)
                select i, i, 'h' || i % 2, 'c' || i % 3, i * i % 13 / 3, case when i > 70 then i else i % 5 - 2 end, i % 11 > 0
                from generate_series(1, 90) i""");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            PRICE_ASC,  price_cents,     ,
            PRICE_ASC,  price_cents,     c1,
            PRICE_ASC,  price_cents,     c1, h0
            PRICE_DESC, price_cents desc, ,
            PRICE_DESC, price_cents desc, c1,
            PRICE_DESC, price_cents desc, ,  h1
            POPULARITY, popularity desc, ,
            POPULARITY, popularity desc, c1,
            POPULARITY, popularity desc, c2, h1
            ID,         id,              ,   h0
            """)
    void paginatesWithoutDuplicatesOrGapsWhenKeysTie(
            SortOrder sortOrder, String orderBy, String category, String handle) {
        String expected = FIXTURE.queryCommitted(
                "select string_agg(sku, ' ' order by " + orderBy + ", id) from products where published"
                        + (category == null ? "" : " and category = '" + category + "'")
                        + (handle == null ? "" : " and handle = '" + handle + "'"));
        var listing = new ProductListing(sortOrder, category == null ? "" : category, handle == null ? "" : handle);
        for (int size : new int[] {1, 7, 100}) {
            List<String> actualSkus = new ArrayList<>();
            SortPosition after = sortOrder.getStartPosition();
            List<PositionedProduct> page;
            do {
                page = new ProductRepository(FIXTURE.database)
                        .findSorted(listing, after, size)
                        .block();
                for (PositionedProduct positioned : page) {
                    actualSkus.add(positioned.product().sku());
                    after = positioned.position();
                }
            } while (page.size() == size && actualSkus.size() < 200);
            assertThat(String.join(" ", actualSkus)).isEqualTo(expected);
        }
    }
}
