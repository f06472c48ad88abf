package dev.storefront.store.transfer;

import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.product.Visibility;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.common.BaseDataSource;

/** Streams all products, including unpublished ones, in id order from one snapshot, one batch at a time. */
public final class CatalogCursor implements AutoCloseable {
    private final Connection connection;
    private final ResultSet resultSet;

    public CatalogCursor(DatabaseUrl databaseUrl) throws SQLException {
        var dataSource = databaseUrl.dataSource();
        // Adaptive fetch sizes each batch by the largest row so far, so long descriptions cannot exhaust the heap.
        BaseDataSource settings = (BaseDataSource) dataSource;
        settings.setAdaptiveFetch(true);
        settings.setAdaptiveFetchMaximum(64);
        settings.setAdaptiveFetchMinimum(1);
        settings.setMaxResultBuffer("32M");
        connection = dataSource.getConnection();
        try {
            connection.setAutoCommit(false);
            Statement statement = connection.createStatement();
            statement.setFetchSize(10);
            resultSet = statement.executeQuery("""
                    select sku, handle, options, name, description, category, price_cents, image_url,
                           published, featured, taxable, popularity, available, backorder, tax_class, visibility,
                           sale_price_cents, sale_starts_at, sale_ends_at
                    from products left join stock on product_id = id order by id""");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Returns the next product, or null after the last one. */
    public @Nullable CatalogRow readNext() throws SQLException {
        if (!resultSet.next()) {
            return null;
        }
        CatalogRow row = new CatalogRow(resultSet.getRow());
        row.sku = resultSet.getString("sku");
        row.handle = resultSet.getString("handle");
        row.options = resultSet.getString("options");
        row.name = resultSet.getString("name");
        row.description = resultSet.getString("description");
        row.category = resultSet.getString("category");
        row.priceCents = resultSet.getLong("price_cents");
        row.imageUrl = resultSet.getString("image_url");
        row.published = resultSet.getBoolean("published");
        row.featured = resultSet.getBoolean("featured");
        row.taxable = resultSet.getBoolean("taxable");
        row.popularity = resultSet.getLong("popularity");
        row.available = resultSet.getObject("available", Long.class);
        row.backorder = resultSet.getBoolean("backorder");
        row.taxClass = resultSet.getString("tax_class");
        row.visibility =
                Visibility.fromWireName(resultSet.getString("visibility")).orElseThrow();
        row.salePriceCents = resultSet.getObject("sale_price_cents", Long.class);
        row.saleStartsAt = readInstant("sale_starts_at");
        row.saleEndsAt = readInstant("sale_ends_at");
        return row;
    }

    private @Nullable Instant readInstant(String columnName) throws SQLException {
        OffsetDateTime dateTime = resultSet.getObject(columnName, OffsetDateTime.class);
        return dateTime == null ? null : dateTime.toInstant();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
