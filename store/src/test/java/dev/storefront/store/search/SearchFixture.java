package dev.storefront.store.search;

import dev.storefront.store.DatabaseFixture;
import java.util.List;

/** Runs searches in a test database. */
final class SearchFixture {
    private SearchFixture() {}

    static List<String> searchSkus(DatabaseFixture fixture, String query) {
        return extractSkus(new ProductSearchRepository(fixture.database)
                .findMatching(query)
                .block());
    }

    static List<String> extractSkus(List<SearchResult> results) {
        return results.stream().map(SearchResult::sku).toList();
    }
}
