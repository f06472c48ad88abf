package dev.storefront.store.search;

import static dev.storefront.store.search.SearchFixture.extractSkus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.Sql;
import dev.storefront.launcher.TestServers;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.schema.SchemaMigrator;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProductSearchRepositoryTest {
    @AutoClose
    private static DatabaseFixture fixture;

    /** The most restrictive hosting: the C locale, which has no non-ASCII letters, and a non-superuser role. */
    @BeforeAll
    static void createShop() {
        String superuserUrl = TestServers.newDatabaseUrl();
        Sql.execute(superuserUrl, "create role search_owner login password 'search'");
        Sql.execute(superuserUrl, "create database search_shop owner search_owner template template0 locale 'C'");
        String url =
                superuserUrl.replaceFirst("//[^@]*@", "//search_owner:search@").replaceFirst("[^/]*$", "search_shop");
        SchemaMigrator.migrate(DatabaseUrl.parse(url), OptionalInt.of(0));
        Sql.execute(url, """
                insert into products (sku, name, description, category, price_cents, popularity, published, featured)
                select 'F' || i, 'Common filler', 'Goes well with a teapot', 'misc', 1, 100 + i, true, false
                from generate_series(1, 1000) i
                union all values
                    ('TP-001/B', 'Crème Brûlée Teapot', 'Holds a litre', 'Kitchen', 1, 0, true, true),
                    ('CAP', 'Cap', '', '', 1, 0, true, false),
                    ('CAPS', 'Capsule', '', '', 1, 9, true, true),
                    ('HAT', 'Sun hat', 'Wider than a cap', '', 1, 50, true, false),
                    ('RU', 'ЧАЙНИК Straße Łódź', '', '', 1, 0, true, false),
                    ('MEN', 'Men’s Watch™ battery', repeat('x', 9000) || ' waterproof', '', 1, 0, true, false),
                    ('JA', '有機緑茶', '', '', 1, 0, true, false),
                    ('RARE', 'Common rarity', '', '', 1, 0, true, false),
                    ('DRAFT', 'Secret teapot', '', '', 1, 0, false, true)""");
        fixture = new DatabaseFixture(url, 1);
    }

    private static List<String> searchSkus(String query) {
        return SearchFixture.searchSkus(fixture, query);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            creme brulee  | TP-001/B
            BRÛ cr        | TP-001/B
            tp-001/b      | TP-001/B
            kitchen litre | TP-001/B
            чайн          | RU
            strasse lodz  | RU
            men's watches | MEN
            batteries     | MEN
            waterproof    | MEN
            common r      | RARE
            waterprof     | MEN
            чайники       | RU
            緑茶          | JA
            """)
    void matchesTermsIgnoringCaseAccentsAndPlurals(String query, String sku) {
        assertThat(searchSkus(query)).containsExactly(sku);
    }

    @Test
    void ranksExactNameTermAbovePrefixAboveDescription() {
        assertThat(searchSkus("cap")).containsExactly("CAP", "CAPS", "HAT");
    }

    @Test
    void ranksNameMatchAboveMorePopularDescriptionMatches() {
        assertThat(searchSkus("teapot")).hasSize(20).startsWith("TP-001/B", "F1000", "F999");
    }

    @ParameterizedTest
    @CsvSource({"secret", "DRAFT", "cap teapot", "!!!", "😀", "\\ & | :* ( ~"})
    void excludesUnpublishedProductsAndPartialMatches(String query) {
        assertThat(searchSkus(query)).isEmpty();
    }

    @Test
    void expandsPrefixThatMatchesManyTerms() {
        assertThat(searchSkus("f filler")).hasSize(20);
        assertThat(searchSkus("f99")).hasSize(11).startsWith("F99", "F999");
    }

    @Test
    void findsOnlyPublishedFeaturedProducts() {
        assertThat(extractSkus(new ProductSearchRepository(fixture.database)
                        .findFeatured()
                        .block()))
                .containsExactly("CAPS", "TP-001/B");
    }
}
