package dev.storefront.store.search;

import static dev.storefront.store.search.SearchFixture.searchSkus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.Sql;
import dev.storefront.store.DatabaseFixture;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vocabulary contains exactly the words in use, whichever statements write the products. */
class SearchVocabularyTest {
    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createShop(1);

    @BeforeEach
    void insertProducts() {
        fixture.executeScript("""
                insert into products (sku, name, description, price_cents)
                values ('1', 'oak lamp', '', 1), ('2', 'oak desk', 'lamp', 1)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            update products set price_cents = 2                           | desk=1/0 lamp=1/1 oak=2/0
            update products set name = 'elm lamp' where sku = '2'         | elm=1/0 lamp=2/0 oak=1/0
            update products set id = id + 10                              | desk=1/0 lamp=1/1 oak=2/0
            update products set published = false where sku = '2'         | lamp=1/0 oak=1/0
            update products set visibility = 'catalog' where sku = '1'    | desk=1/0 lamp=0/1 oak=1/0
            delete from products where sku = '2'                          | lamp=1/0 oak=1/0
            truncate products                                             | ""
            set session_replication_role = replica; delete from products  | ""
            delete from search_vocabulary; select rebuild_search_vocabulary() | desk=1/0 lamp=1/1 oak=2/0
            """)
    void countsWordsOfSearchableProducts(String statement, String expectedRows) {
        fixture.executeScript(statement);

        assertThat(queryRows()).isEqualTo(expectedRows);
    }

    @Test
    void republishedProductIsFoundAgain() {
        fixture.executeScript("update products set published = false; update products set published = true");

        assertThat(searchSkus(fixture, "des")).containsExactly("2");
    }

    @Test
    void nextWriteMergesRowsOfLongTransaction() {
        fixture.executeScript("""
                do $$ begin
                    for i in 1..300 loop update products set name = 'v' || i where sku = '1'; end loop;
                end $$""");
        assertThat(searchSkus(fixture, "v300")).containsExactly("1");

        fixture.executeScript("delete from products where sku = '1'");

        assertThat(queryRows()).isEqualTo("desk=1/0 lamp=0/1 oak=1/0");
    }

    @Test
    void concurrentWritersOfSameWordsNeitherWaitNorLoseCounts() throws SQLException {
        try (var connection = Sql.connect(fixture.url);
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("update products set name = 'desk' where sku = '1'");
            fixture.executeScript("set lock_timeout = '1s'; update products set name = 'chair' where sku = '2'");
            connection.commit();
        }
        assertThat(searchSkus(fixture, "des")).containsExactly("1");

        fixture.executeScript("insert into products (sku, name, price_cents) values ('3', 'elm', 1)");

        assertThat(queryRows()).isEqualTo("chair=1/0 desk=1/0 elm=1/0 lamp=0/1");
    }

    private String queryRows() {
        return fixture.queryCommitted("""
                select coalesce(string_agg(word || '=' || primary_count || '/' || secondary_count, ' ' order by word), '')
                from search_vocabulary""");
    }
}
