package dev.storefront.store.product;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Keyset pagination of a {@link ProductListing}.
 *
 * <p>The cost of a page must not depend on its position or on the number of ties, so each statement leaves the planner
 * one usable index. It compares and orders by all columns of that index, because an equality condition would admit
 * other indexes, and it wraps parameters in subqueries, so that stale statistics cannot make a sort appear cheaper.
 */
final class SortedProductQuery {
    // In every statement $1 and $2 are the position to continue after, and $3 is the row count.
    private static final String KEY_PARAMETER = "(select $1)";
    private static final String ID_PARAMETER = "(select $2)";
    private static final String CATEGORY_PARAMETER = "(select $4)";

    private final Database database;

    SortedProductQuery(Database database) {
        this.database = database;
    }

    Mono<List<PositionedProduct>> findPage(ProductListing listing, SortPosition after, long count) {
        SortOrder sortOrder = listing.sortOrder();
        if (!listing.handle().isEmpty()) {
            return executeQuery(
                    buildVariantsSql(sortOrder), after.key(), after.id(), count, listing.category(), listing.handle());
        }
        return listing.category().isEmpty()
                ? executeQuery(buildSortedSql(sortOrder, false), after.key(), after.id(), count)
                : executeQuery(buildSortedSql(sortOrder, true), after.key(), after.id(), count, listing.category());
    }

    private Mono<List<PositionedProduct>> executeQuery(String sql, Object... parameters) {
        return database.query(
                sql,
                row -> new PositionedProduct(
                        ProductRowMapper.mapRow(row),
                        new SortPosition(Columns.getLong(row, 8), Columns.getLong(row, 0))),
                parameters);
    }

    private static String buildVariantsSql(SortOrder sortOrder) {
        return "with variants as materialized (" + buildSelectSql(sortOrder, "published")
                + " and handle = $5 and handle <> '')"
                + " select * from variants where $4 in ('', category)"
                + (sortOrder.descending
                        ? " and (key < $1 or key = $1 and id > $2) order by key desc, id limit $3"
                        : " and (key, id) > ($1, $2) order by key, id limit $3");
    }

    private static String buildSortedSql(SortOrder sortOrder, boolean inCategory) {
        if (!sortOrder.descending) {
            return buildForwardScanSql(sortOrder, inCategory, KEY_PARAMETER, ID_PARAMETER);
        }
        if (sortOrder == SortOrder.POPULARITY && !inCategory) {
            // This index is in page order, but a row comparison cannot mix directions.
            String orderByClause = " order by popularity desc, id limit $3)";
            return "(" + buildSelectSql(sortOrder) + " and popularity between " + KEY_PARAMETER + " and "
                    + KEY_PARAMETER + " and id > " + ID_PARAMETER
                    + orderByClause + " union all (" + buildSelectSql(sortOrder) + " and popularity < " + KEY_PARAMETER
                    + orderByClause
                    + " order by key desc, id limit $3";
        }
        // A backward index scan returns ties in descending id order, so the first and last key are scanned forward.
        String minKey = "(select min(key) from lower)";
        String minKeyOrStartKey =
                "(select coalesce(min(key), $1) from lower)"; // A null would scan the entire category.
        return "with lower as (" + buildBackwardScanSql(sortOrder, inCategory) + ")"
                + " select * from (" + buildForwardScanSql(sortOrder, inCategory, KEY_PARAMETER, ID_PARAMETER)
                + ") first where key = $1"
                + " union all select * from lower where key > " + minKey
                + " union all select * from (" + buildForwardScanSql(sortOrder, inCategory, minKeyOrStartKey, "0")
                + ") last where key = "
                + minKey
                + " order by key desc, id limit $3";
    }

    private static String buildForwardScanSql(SortOrder sortOrder, boolean inCategory, String key, String id) {
        String columns = (inCategory ? getCategoryExpression(sortOrder) + ", " : "") + sortOrder.column + ", id";
        String position = (inCategory ? CATEGORY_PARAMETER + ", " : "") + key + ", " + id;
        return buildSelectSql(sortOrder) + " and (" + columns + ") > (" + position + ")"
                + (inCategory ? " and " + getCategoryExpression(sortOrder) + " <= " + CATEGORY_PARAMETER : "")
                + " order by " + columns + " limit $3";
    }

    private static String buildBackwardScanSql(SortOrder sortOrder, boolean inCategory) {
        String bounds = inCategory
                ? "(" + getCategoryExpression(sortOrder) + ", " + sortOrder.column + ") < (" + CATEGORY_PARAMETER + ", "
                        + KEY_PARAMETER + ") and " + getCategoryExpression(sortOrder) + " >= " + CATEGORY_PARAMETER
                        + " order by " + getCategoryExpression(sortOrder) + " desc, "
                : sortOrder.column + " < " + KEY_PARAMETER + " order by ";
        return buildSelectSql(sortOrder) + " and " + bounds + sortOrder.column + " desc, id desc limit $3";
    }

    /** The collation selects the index. */
    private static String getCategoryExpression(SortOrder sortOrder) {
        return sortOrder == SortOrder.POPULARITY ? "category collate \"POSIX\"" : "category collate \"C\"";
    }

    private static String buildSelectSql(SortOrder sortOrder) {
        return buildSelectSql(sortOrder, "listed");
    }

    private static String buildSelectSql(SortOrder sortOrder, String condition) {
        return "select " + ProductRowMapper.COLUMNS + ", " + sortOrder.column + " as key from products where "
                + condition + " and id <= (select max(id) from product_id_bounds)";
    }
}
