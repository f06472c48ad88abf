package dev.storefront.store.product;

import dev.storefront.store.Columns;
import io.r2dbc.spi.Readable;

/** Maps a row whose select list starts with {@link #COLUMNS}, which requires the table name {@code products}. */
public final class ProductRowMapper {
    public static final String COLUMNS =
            "id, sku, handle, name, description, category, get_current_price(products), image_url";

    private ProductRowMapper() {}

    public static Product mapRow(Readable row) {
        return new Product(
                Columns.getLong(row, 0),
                Columns.getString(row, 1),
                Columns.getString(row, 2),
                Columns.getString(row, 3),
                Columns.getString(row, 4),
                Columns.getString(row, 5),
                Columns.getLong(row, 6),
                row.get(7, String.class));
    }
}
