package dev.storefront.store.product;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import dev.storefront.store.Workload;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The catalog in Postgres. */
public final class ProductRepository implements Catalog {
    private static final int LARGE_LOOKUP_CHARACTERS = 32 * 1024;
    private static final String SELECT_PRODUCTS = "select " + ProductRowMapper.COLUMNS + " from products";
    private static final String SELECT_LISTED = SELECT_PRODUCTS + " where listed";
    private static final String BY_ID = SELECT_PRODUCTS + " where published and id = $1";
    private static final String BY_IDS =
            SELECT_PRODUCTS + " where published and id = any((select $1::bigint[])::bigint[])";
    private static final String PAGE = createPageQuery("id > $1", "id");
    // Not "category = $3", for which Postgres may scan the entire primary key. See SortedProductQuery.
    private static final String CATEGORY_PAGE =
            createPageQuery("(category, id) > ((select $3), $1) and category <= (select $3)", "category, id");
    private static final String RANGE =
            "(" + SELECT_LISTED + " and id > $3 and id <= $1) union all (" + PAGE + ") order by id";
    private static final String CATEGORY_RANGE = "(" + SELECT_LISTED + " and category = $3 and id > $4 and id <= $1)"
            + " union all (" + CATEGORY_PAGE + ") order by id";
    private static final String MOST_POPULAR = SELECT_LISTED + " order by popularity desc, id limit 10";

    private final Database database;

    public ProductRepository(Database database) {
        this.database = database;
    }

    /**
     * The inner limit is a constant. With only a parameter as the limit, Postgres would plan every
     * execution, which costs more than running it.
     */
    private static String createPageQuery(String condition, String sortColumns) {
        String orderBy = " order by " + sortColumns;
        return "select * from (" + SELECT_LISTED + " and " + condition + orderBy + " limit "
                + PageLimits.MAX_FETCH_COUNT + ") page" + orderBy + " limit $2";
    }

    @Override
    public Mono<List<Product>> findProducts(List<Long> ids) {
        return ids.size() == 1
                ? database.query(BY_ID, ProductRowMapper::mapRow, ids.getFirst())
                : database.query(BY_IDS, ProductRowMapper::mapRow, (Object) ids.toArray(Long[]::new));
    }

    @Override
    public Mono<List<Product>> findPage(@Nullable String category, long afterId, int count) {
        return category == null
                ? queryList(PAGE, afterId, (long) count)
                : queryList(CATEGORY_PAGE, afterId, (long) count, category);
    }

    @Override
    public Mono<List<Product>> findRange(@Nullable String category, long afterId, long lastId, int count) {
        return category == null
                ? queryList(RANGE, lastId, (long) count, afterId)
                : queryList(CATEGORY_RANGE, lastId, (long) count, category, afterId);
    }

    @Override
    public Mono<List<PositionedProduct>> findSorted(ProductListing listing, SortPosition after, int count) {
        Workload workload = listing.handle().isEmpty() ? Workload.SORTED_LIST : Workload.LIST;
        return new SortedProductQuery(database).findPage(listing, after, count).contextWrite(workload::addTo);
    }

    @Override
    public Mono<List<Product>> findMostPopular() {
        return database.query(MOST_POPULAR, ProductRowMapper::mapRow);
    }

    @Override
    public Mono<List<Price>> findPrices(List<String> skus) {
        // The sub-select hides the array's length from the planner, which then reuses one plan.
        Mono<List<Price>> prices = database.query(
                "select sku, get_current_price(products), taxable, tax_class from products where published and sku = any((select $1::text[])::text[])",
                row -> new Price(
                        Columns.getString(row, 0),
                        Columns.getLong(row, 1),
                        Columns.getBoolean(row, 2),
                        Columns.getString(row, 3)),
                (Object) skus.toArray(String[]::new));
        int characterCount = 0;
        for (String sku : skus) {
            characterCount += sku.length();
        }
        return characterCount > LARGE_LOOKUP_CHARACTERS ? prices.contextWrite(Workload.LARGE_LOOKUP::addTo) : prices;
    }

    @Override
    public Mono<String> findBanner() {
        return database.queryOne("select text from banner", row -> Columns.getString(row, 0))
                .defaultIfEmpty("");
    }

    private Mono<List<Product>> queryList(String sql, Object... parameters) {
        return database.query(sql, ProductRowMapper::mapRow, parameters).contextWrite(Workload.LIST::addTo);
    }
}
