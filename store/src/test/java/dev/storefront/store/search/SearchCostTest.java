package dev.storefront.store.search;

import static dev.storefront.store.search.SearchFixture.searchSkus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.DatabaseFixture;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The limits on the work of one query, in a catalog that is larger than the set of popular products. */
class SearchCostTest {
    @AutoClose
    private static DatabaseFixture fixture;

    @BeforeAll
    static void createShop() {
        fixture = DatabaseFixture.createShop(1);
        fixture.executeScript("""
                insert into products (sku, name, price_cents, popularity)
                select 'F' || i, (array['red', 'blue'])[i % 2 + 1] || ' mug', 1, i from generate_series(1, 2500) i
                union all values ('MIXED', 'red blue mug', 1, 0), ('LETTERS', 'a b c d e f g h i j k l m n o p', 1, 0),
                                 ('FREQUENT', 'ubiquitous saucer 4711 estimated', 1, 0);
                update search_vocabulary set primary_count = 10000000 where word = 'ubiquitous';
                update search_vocabulary set primary_count = 200000 where word = 'estimated';
                analyze products""");
    }

    @Test
    void findsUnpopularProductWithRareCombinationOfFrequentTerms() {
        assertThat(searchSkus(fixture, "red blue mugs")).containsExactly("MIXED");
        assertThat(searchSkus(fixture, "r b m")).containsExactly("MIXED");
    }

    @Test
    void ignoresTermsAfterTheSixteenth() {
        assertThat(searchSkus(fixture, "a b c d e f g h i j k l m n o p q r s")).containsExactly("LETTERS");
        assertThat(searchSkus(fixture, "a b c d e f g h i j k l m n o q")).isEmpty();
    }

    @Test
    void termAboveIndexBudgetOnlyFiltersMatchesOfOtherTerms() {
        assertThat(searchSkus(fixture, "ubiquitous")).isEmpty();
        assertThat(searchSkus(fixture, "ubiquitous saucer")).containsExactly("FREQUENT");
        assertThat(searchSkus(fixture, "ubiquitous mug")).isEmpty();
    }

    /** The estimate of the first term is the lower one, but its prefix is too costly to scan. */
    @Test
    void rejectedScanKeyDoesNotLowerCostOfNextKey() {
        assertThat(fixture.queryLong("cardinality(find_indexed_matches('{estimated:*, ubiquitous}', '{}', 20))"))
                .isZero();
    }

    @Test
    void splitTermCostsAsMuchAsItsRarestPart() {
        assertThat(searchSkus(fixture, "ubiquitous4711")).containsExactly("FREQUENT");
        assertThat(searchSkus(fixture, "ubiquitoussaucers")).containsExactly("FREQUENT");
    }

    @Test
    void anyQueryExpandsToBoundedConditions() {
        List<String> fragments = List.of(
                " ", " ", "-", "'", "\\", "%", "_", ":*", "~", "&", "f", "s", "1", "25", "red", "mug", "é", "茶", "ก",
                "ﷺ");
        var random = new Random(1);
        for (int i = 0; i < 30; i++) {
            String query = random.ints(1 + random.nextInt(66), 0, fragments.size())
                    .mapToObj(fragments::get)
                    .collect(Collectors.joining());

            assertThat(searchSkus(fixture, query)).hasSizeLessThanOrEqualTo(20);
            assertThat(fixture.queryLong("select coalesce(sum(numnode(prefix_anywhere)), 0)"
                            + " from unnest(parse_search_query($query$" + query + "$query$, true))"))
                    .as(query)
                    .isLessThan(2000);
        }
    }
}
