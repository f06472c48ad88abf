package dev.storefront.store.catalog;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import dev.storefront.store.SqlErrors;
import dev.storefront.store.SqlExecutor;
import dev.storefront.store.changefeed.CatalogChangeListener;
import dev.storefront.store.product.ProductRowMapper;
import dev.storefront.store.product.Visibility;
import io.r2dbc.spi.Readable;
import java.time.Instant;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Atomic writes to single products and the banner.
 *
 * <p>Every write is followed by a call to the {@link CatalogChangeListener}, which completes before the result is
 * emitted. This includes a failed write, which may have committed, and one whose subscriber has cancelled.
 */
public final class CatalogEditRepository {
    private static final int MAX_SEQUENCE_REPAIR_RETRIES = 2;
    private static final String ADVANCE_ID_SEQUENCE = """
            select setval(id_sequence, max_id)
            from cast(pg_get_serial_sequence('products', 'id') as regclass) id_sequence,
                 (select max(id) as max_id from products) used
            where max_id > coalesce(pg_sequence_last_value(id_sequence), 0)""";
    private static final String PRICE_SCHEDULE_COLUMNS = "price_cents, sale_price_cents, sale_starts_at, sale_ends_at";
    private static final String EDITABLE_COLUMNS = "sku, handle, name, description, category, image_url, published,"
            + " featured, taxable, popularity, tax_class, visibility, " + PRICE_SCHEDULE_COLUMNS;

    // fieldsJson is a JSON object keyed by column, which distinguishes a null value from an omitted field.
    private static final String INSERT_PRODUCT =
            appendStockUpdate("insert into products (" + EDITABLE_COLUMNS + ") select " + EDITABLE_COLUMNS + " " + """
             from jsonb_populate_record(null::products, '{"handle": "", "description": "", "category": "",
                "published": true, "featured": false, "taxable": true, "popularity": 0, "tax_class": "",
                "visibility": "visible"}' || $1::jsonb)""");
    private static final String UPDATE_PRODUCT = appendStockUpdate("update products set (" + EDITABLE_COLUMNS
            + ") = (select " + EDITABLE_COLUMNS + " from jsonb_populate_record(products, $1::jsonb)) where id = $2");

    private final Database database;
    private final CatalogChangeListener changeListener;

    public CatalogEditRepository(Database database, CatalogChangeListener changeListener) {
        this.database = database;
        this.changeListener = changeListener;
    }

    private static String appendStockUpdate(String write) {
        return "with saved as (" + write + " returning *),"
                + """
                requested as (
                    select id, $1::jsonb -> 'stock' is not null as sets_stock, ($1::jsonb ->> 'stock')::bigint as quantity,
                           ($1::jsonb ->> 'backorder')::boolean as allows_backorder
                    from saved
                ), untracked as (
                    delete from stock using requested where product_id = id and sets_stock and quantity is null
                ), upserted as (
                    insert into stock (product_id, available, backorder)
                    select id, quantity, coalesce(allows_backorder, false) from requested where quantity is not null
                    on conflict (product_id) do update
                    set available = excluded.available, backorder = coalesce((select allows_backorder from requested), stock.backorder)
                    returning available, backorder
                ), backorder_updated as (
                    update stock set backorder = allows_backorder, available = greatest(available, case when not allows_backorder then 0 end)
                    from requested where product_id = id and not sets_stock and allows_backorder is not null
                    returning available, backorder
                ), current_stock as (
                    table upserted union all table backorder_updated union all
                    select available, backorder from stock join requested on product_id = id
                    where not sets_stock and allows_backorder is null
                )
                select %s, available, published, featured, taxable, popularity, coalesce(backorder, false),
                       tax_class, visibility, %s
                from saved products left join current_stock on true""".formatted(ProductRowMapper.COLUMNS, PRICE_SCHEDULE_COLUMNS);
    }

    /** Fails with {@link DuplicateSkuException} if the SKU is in use. */
    public Mono<AdminProduct> createProduct(String fieldsJson) {
        return saveProduct(insertProduct(database, fieldsJson)
                .onErrorResume(CatalogEditRepository::isIdConflict, _ -> repairIdSequenceAndInsert(fieldsJson)));
    }

    /** Completes empty if no product has this {@code id}. Fails with {@link DuplicateSkuException} if the SKU is in use. */
    public Mono<AdminProduct> updateProduct(long id, String fieldsJson) {
        return saveProduct(database.queryOne(UPDATE_PRODUCT, CatalogEditRepository::mapRow, fieldsJson, id));
    }

    /** Completes empty if no product has this {@code id}. */
    public Mono<PriceSchedule> findPriceSchedule(long id) {
        return database.queryOne(
                "select " + PRICE_SCHEDULE_COLUMNS + " from products where id = $1",
                row -> mapPriceSchedule(row, 0),
                id);
    }

    public Mono<String> setBanner(String text) {
        return notifyListenerAfter(database.queryOne(
                "insert into banner (text) values ($1) on conflict (only_row) do update set text = $1 returning text",
                row -> Columns.getString(row, 0),
                text));
    }

    private static Mono<AdminProduct> insertProduct(SqlExecutor executor, String fieldsJson) {
        return executor.queryOne(INSERT_PRODUCT, CatalogEditRepository::mapRow, fieldsJson);
    }

    /**
     * Rows inserted with explicit ids do not advance the sequence. The lock serializes repairs until their inserts have
     * committed, so that one repair cannot reset the sequence below the id that another has just used.
     */
    private Mono<AdminProduct> repairIdSequenceAndInsert(String fieldsJson) {
        return database.inTransaction(transaction -> transaction
                        .query("select pg_advisory_xact_lock(hashtext('storefront product id sequence'))", _ -> true)
                        .then(transaction.query(ADVANCE_ID_SEQUENCE, _ -> true))
                        .then(insertProduct(transaction, fieldsJson)))
                .retryWhen(Retry.max(MAX_SEQUENCE_REPAIR_RETRIES)
                        .filter(CatalogEditRepository::isIdConflict)
                        .onRetryExhaustedThrow((_, signal) -> signal.failure()));
    }

    private static boolean isIdConflict(Throwable error) {
        return SqlErrors.isUniqueViolation(error, "products_pkey");
    }

    private Mono<AdminProduct> saveProduct(Mono<AdminProduct> write) {
        return notifyListenerAfter(write.onErrorMap(
                error -> SqlErrors.isUniqueViolation(error, "products_sku_key"), DuplicateSkuException::new));
    }

    private <T> Mono<T> notifyListenerAfter(Mono<T> write) {
        // cache() does not propagate the subscriber's cancellation, so the write and the notification always finish.
        return Mono.defer(() -> write.materialize()
                .delayUntil(_ -> changeListener.onCatalogChanged())
                .<T>dematerialize()
                .cache());
    }

    private static AdminProduct mapRow(Readable row) {
        return new AdminProduct(
                ProductRowMapper.mapRow(row),
                row.get(8, Long.class),
                Columns.getBoolean(row, 9),
                Columns.getBoolean(row, 10),
                Columns.getBoolean(row, 11),
                Columns.getLong(row, 12),
                Columns.getBoolean(row, 13),
                Columns.getString(row, 14),
                Visibility.fromWireName(Columns.getString(row, 15)).orElseThrow(),
                mapPriceSchedule(row, 16));
    }

    private static PriceSchedule mapPriceSchedule(Readable row, int firstIndex) {
        return new PriceSchedule(
                Columns.getLong(row, firstIndex),
                row.get(firstIndex + 1, Long.class),
                row.get(firstIndex + 2, Instant.class),
                row.get(firstIndex + 3, Instant.class));
    }
}
