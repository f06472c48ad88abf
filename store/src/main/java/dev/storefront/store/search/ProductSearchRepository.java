package dev.storefront.store.search;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import dev.storefront.store.Workload;
import java.util.List;
import reactor.core.publisher.Mono;

/** Searches published products without an external search service. */
public final class ProductSearchRepository {
    private final Database database;

    public ProductSearchRepository(Database database) {
        this.database = database;
    }

    /** Emits matches in descending relevance, as ranked by the database function {@code search_products}. */
    public Mono<List<SearchResult>> findMatching(String query) {
        return findResults("search_products($1) products", query).contextWrite(Workload.SEARCH::addTo);
    }

    public Mono<List<SearchResult>> findFeatured() {
        return findResults("products where listed and featured order by popularity desc, id limit 20");
    }

    private Mono<List<SearchResult>> findResults(String fromClause, Object... parameters) {
        return database.query(
                "select id, sku, name, get_current_price(products) from " + fromClause,
                row -> new SearchResult(
                        Columns.getLong(row, 0),
                        Columns.getString(row, 1),
                        Columns.getString(row, 2),
                        Columns.getLong(row, 3)),
                parameters);
    }
}
