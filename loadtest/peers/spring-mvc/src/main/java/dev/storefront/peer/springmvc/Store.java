package dev.storefront.peer.springmvc;

import dev.storefront.peer.PricedCart.Price;
import dev.storefront.peer.Queries;
import dev.storefront.peer.Responses.Product;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

@Repository
class Store {
    private static final String PRODUCT = toJdbcSql(Queries.PRODUCT);
    private static final String PAGE = toJdbcSql(Queries.PAGE);
    private static final String CATEGORY_PAGE = toJdbcSql(Queries.CATEGORY_PAGE);
    private static final String PRICES = toJdbcSql(Queries.PRICES);
    // With an argument array, JdbcTemplate uses a PreparedStatement, which the driver prepares once per connection.
    private static final Object[] NO_ARGUMENTS = {};

    private final JdbcTemplate jdbc;

    Store(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    void pingDatabase() {
        jdbc.execute(Queries.PING);
    }

    String readShopId() {
        return jdbc.query(Queries.SHOP_ID, (row, _) -> row.getString(1)).getFirst();
    }

    String readBanner() {
        List<String> rows = jdbc.query(Queries.BANNER, (row, _) -> row.getString(1), NO_ARGUMENTS);
        return rows.isEmpty() ? "" : rows.getFirst();
    }

    Optional<Product> findProduct(long id) {
        return jdbc.query(PRODUCT, Store::mapProduct, id).stream().findFirst();
    }

    List<Product> listProducts(String category, long afterId, long limit) {
        return category.isEmpty()
                ? jdbc.query(PAGE, Store::mapProduct, afterId, limit)
                : jdbc.query(CATEGORY_PAGE, Store::mapProduct, category, afterId, limit);
    }

    List<Product> findMostPopular() {
        return jdbc.query(Queries.MOST_POPULAR, Store::mapProduct, NO_ARGUMENTS);
    }

    Map<String, Price> findPrices(Set<String> skus) {
        var prices = new HashMap<String, Price>();
        jdbc.query(PRICES, statement -> statement.setObject(1, skus.toArray(String[]::new)), row -> {
            prices.put(row.getString(1), new Price(row.getLong(2), row.getBoolean(3)));
        });
        return prices;
    }

    private static Product mapProduct(ResultSet row, int rowIndex) throws SQLException {
        return new Product(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getLong(7),
                row.getString(8));
    }

    private static String toJdbcSql(String sql) {
        return sql.replaceAll("\\$\\d", "?");
    }
}
