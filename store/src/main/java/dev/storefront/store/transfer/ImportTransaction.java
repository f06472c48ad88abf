package dev.storefront.store.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.SqlErrors;
import dev.storefront.store.product.ProductLimits;
import dev.storefront.store.shop.ShopSettings;
import dev.storefront.store.shop.ShopSettingsResolver;
import dev.storefront.store.shop.TaxRates;
import dev.storefront.store.transfer.ImportDiagnostics.Diagnostic;
import dev.storefront.store.transfer.ImportPlan.BoundedList;
import dev.storefront.store.transfer.ImportPlan.MissingProduct;
import dev.storefront.store.transfer.ImportPlan.PriceChange;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** One import transaction: stage each row, plan the changes, then commit. Closing it without a commit rolls it back. */
public final class ImportTransaction implements AutoCloseable {
    /**
     * Controls how rows are matched, compared and reported.
     *
     * @param columnLabelById maps a column id to its header in the file, such as "sku" to "Variant SKU"
     */
    public record PlanOptions(
            FileFormat format, ImportMode mode, boolean overwriteStock, UnaryOperator<String> columnLabelById) {}

    private interface RowMapper<T> {
        T mapRow(ResultSet row) throws SQLException;
    }

    private static final Map<String, Integer> MAX_SIZE_BY_COLUMN_ID = Map.of(
            "sku", ProductLimits.MAX_SKU_BYTES,
            "handle", ProductLimits.MAX_HANDLE_BYTES,
            "name", ProductLimits.MAX_NAME_BYTES,
            "category", ProductLimits.MAX_CATEGORY_BYTES,
            "image", ProductLimits.MAX_IMAGE_URL_BYTES,
            "tax_class", ProductLimits.MAX_TAX_CLASS_BYTES,
            "description", ProductLimits.MAX_DESCRIPTION_CODE_POINTS);

    // Instances of different releases exclude each other only if they use the same name.
    private static final String ADVISORY_LOCK_NAME = "storefront import";

    private final Connection connection;
    private final Runnable afterCommit;
    private final ShopSettingsResolver.Resolution settingsResolution;
    private @Nullable Writer copyWriter;
    private boolean hasPlannedChanges;

    /** {@code afterCommit} runs after every commit attempt, because a commit that throws may still have succeeded. */
    public ImportTransaction(DatabaseUrl databaseUrl, ShopSettingsResolver settingsResolver, Runnable afterCommit)
            throws SQLException {
        this.afterCommit = afterCommit;
        connection = databaseUrl.dataSource().getConnection();
        try {
            connection.setAutoCommit(false);
            if (!queryBoolean("select pg_try_advisory_xact_lock(hashtext(?))", ADVISORY_LOCK_NAME)) {
                throw new ImportRejectedException(
                        ImportRejectedException.Reason.CONCURRENT_WRITE,
                        "Another import is running; retry after it completes");
            }
            if (queryBoolean("select kind is not distinct from 'demo' from shop for update")) {
                throw new ImportRejectedException(
                        ImportRejectedException.Reason.DEMO_DATABASE,
                        "This database contains the demo catalog: use a separate database or DATA_DIR for the shop");
            }
            settingsResolution = settingsResolver.resolveForImport(connection);
            executeScript("stage");
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** The shop's settings, which cannot change until this transaction ends. */
    public ShopSettings getSettings() {
        return settingsResolution.settings();
    }

    /** Whether the most recent import of any path had the digest {@code sha256}. */
    public boolean isFileImported(String sha256) throws SQLException {
        return queryBoolean("select exists (select from imported_files where sha256 = ?)", sha256);
    }

    /** Whether a start-up import has recorded the rows of the contents with the digest {@code sha256}. */
    public boolean hasStartupRecords(String sha256) throws SQLException {
        return queryBoolean(
                "select exists (select from imported_files where sha256 = ? and has_startup_records)", sha256);
    }

    public void recordImportedFile(String path, String sha256, ImportMode mode) throws SQLException {
        queryBoolean(
                "insert into imported_files values (?, ?, ?) on conflict (path) do update"
                        + " set sha256 = excluded.sha256, has_startup_records = excluded.has_startup_records returning true",
                path,
                sha256,
                mode != ImportMode.EXPLICIT);
    }

    public void stageRow(CatalogRow row) throws SQLException {
        try {
            if (copyWriter == null) {
                var copyStream = new PGCopyOutputStream(
                        connection.unwrap(PGConnection.class), "copy staged_rows from stdin (format csv)");
                copyWriter = new BufferedWriter(new OutputStreamWriter(copyStream, UTF_8));
            }
            copyWriter.write(formatCopyLine(row));
        } catch (IOException e) {
            throw toSqlException(e);
        }
    }

    /** In COPY's CSV format, an unquoted empty value is null. CSVFormat takes about as long as parsing the file. */
    private static String formatCopyLine(CatalogRow row) {
        StringBuilder line = new StringBuilder(256);
        for (Object value : row.toColumnValues()) {
            if (value instanceof String text) {
                line.append('"').append(text.replace("\"", "\"\"")).append('"');
            } else if (value != null) {
                line.append(value);
            }
            line.append(',');
        }
        line.setCharAt(line.length() - 1, '\n');
        return line.toString();
    }

    /** Computes the changes that {@link #commit} would write, and adds to {@code warnings} and {@code errors}. */
    public ImportPlan planChanges(PlanOptions options, ImportDiagnostics warnings, ImportDiagnostics errors)
            throws SQLException {
        try {
            if (copyWriter != null) {
                copyWriter.close();
            }
        } catch (IOException e) {
            throw toSqlException(e);
        }
        if (options.mode() != ImportMode.RECORD_ONLY
                && options.format().hasUnknownTaxInclusion()
                && getSettings().pricesIncludeTax() == null
                && !queryBoolean("select exists (select from products)")) {
            throw new TaxInclusionUnstatedException();
        }
        queryBoolean(
                "insert into import_options values (?, ?, ?, ?) returning true",
                options.format().isMatchedBySku(),
                options.overwriteStock(),
                options.mode() != ImportMode.EXPLICIT,
                options.mode() == ImportMode.RECORD_ONLY);
        for (var limit : MAX_SIZE_BY_COLUMN_ID.entrySet()) {
            queryBoolean("insert into field_limits values (?, ?) returning true", limit.getKey(), limit.getValue());
        }
        boolean isInventory = options.format() == FileFormat.SHOPIFY_INVENTORY;
        if (isInventory) {
            executeScript("sum-locations");
        }
        executeScript("resolve");
        executeScript("match");
        if (isInventory) {
            executeScript("restrict-to-stock");
        } else if (options.format() == FileFormat.WOOCOMMERCE) {
            executeScript("unpublish");
        }
        executeScript("assign-skus");
        executeScript("record");
        if (options.mode() == ImportMode.RECORD_ONLY) {
            return ImportPlan.EMPTY;
        }
        if (options.mode() == ImportMode.STARTUP) {
            executeScript("preserve-edits");
        }
        executeScript("compare");
        executeScript("validate");
        hasPlannedChanges = true;
        warnAboutTaxClasses(options, warnings);
        readDiagnostics("import_warnings", options, warnings);
        readDiagnostics("import_errors", options, errors);
        return readPlan(isInventory);
    }

    /** Checkout rejects a product whose tax class has no rate in the region, so these warnings are never omitted. */
    private void warnAboutTaxClasses(PlanOptions options, ImportDiagnostics warnings) throws SQLException {
        TaxRates rates = getSettings().taxRates();
        Set<String> regions =
                rates.getRegions().isEmpty() ? Set.of(getSettings().defaultRegion()) : rates.getRegions();
        var firstUses = queryBoundedList(
                "select min(source_row), left(tax_class, 264) from incoming_variants"
                        + " where tax_class <> '' and taxable is not false group by tax_class",
                row -> Map.entry(row.getLong(1), row.getString(2)));
        for (var firstUse : firstUses.entries()) {
            String taxClass = firstUse.getValue();
            List<String> regionsWithoutRate = regions.stream()
                    .filter(region -> rates.findPercent(region, taxClass) == null)
                    .toList();
            if (!regionsWithoutRate.isEmpty()) {
                warnings.addFirst(
                        firstUse.getKey(),
                        options.columnLabelById().apply("tax_class"),
                        "The tax class \"" + taxClass + "\" has no rate in " + String.join(", ", regionsWithoutRate)
                                + ", so its products cannot be ordered there; add " + regionsWithoutRate.getFirst()
                                + ":"
                                + taxClass + "=PERCENT to TAX_RATES");
            }
        }
    }

    private ImportPlan readPlan(boolean isInventory) throws SQLException {
        var priceChanges = queryBoundedList(
                """
                select source_row, left(i.sku, 264), p.price_cents, coalesce(i.price_cents, p.price_cents),
                       p.sale_price_cents, nullif(coalesce(i.sale_price_cents, p.sale_price_cents), -1)
                from product_changes join incoming_variants i using (source_row) join products p using (id)
                where has_price_change""",
                row -> new PriceChange(
                        row.getLong(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getObject(5, Long.class),
                        row.getObject(6, Long.class)));
        // An inventory file may list only some variants, so absence from it has no meaning.
        var missingProducts = isInventory
                ? ImportPlan.EMPTY.missingProducts()
                : queryBoundedList(
                        "select id, left(sku, 264), left(name, 264) from unmatched_products"
                                + " where published and id in (select product_id from imported_rows)",
                        row -> new MissingProduct(row.getLong(1), row.getString(2), row.getString(3)));
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select (select count(*) from incoming_variants),"
                        + " (select count(*) from product_matches),"
                        + " (select count(*) from product_changes where has_field_changes or overwrites_stock)")) {
            row.next();
            return new ImportPlan(
                    row.getLong(1) - row.getLong(2),
                    row.getLong(3),
                    row.getLong(2) - row.getLong(3),
                    priceChanges,
                    missingProducts);
        }
    }

    public void commit() throws SQLException {
        try {
            if (hasPlannedChanges) {
                executeScript("write");
            }
            try {
                connection.commit();
                settingsResolution.logChanges().run();
            } finally {
                afterCommit.run();
            }
        } catch (SQLException e) {
            if (SqlErrors.isUniqueViolation(e)) {
                throw new ImportRejectedException(
                        ImportRejectedException.Reason.CONCURRENT_WRITE,
                        "A product was created concurrently with the import; retry the import");
            }
            throw e;
        }
    }

    private void readDiagnostics(String tableName, PlanOptions options, ImportDiagnostics diagnostics)
            throws SQLException {
        var firstDiagnostics = queryBoundedList(
                "select source_row, column_id, message from " + tableName,
                row -> new Diagnostic(row.getLong(1), row.getString(2), row.getString(3)));
        for (Diagnostic diagnostic : firstDiagnostics.entries()) {
            String columnId = diagnostic.column();
            diagnostics.add(
                    diagnostic.row(),
                    columnId.isEmpty() ? "" : options.columnLabelById().apply(columnId),
                    diagnostic.message());
        }
        diagnostics.addOmittedCount(firstDiagnostics.omittedCount());
    }

    /** Returns the first rows of {@code sql}, ordered by its first column. */
    private <T> BoundedList<T> queryBoundedList(String sql, RowMapper<T> rowMapper) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select *, count(*) over () as row_count from (" + sql
                        + ") all_rows order by 1 limit " + ImportDiagnostics.MAX_ENTRY_COUNT)) {
            List<T> entries = new ArrayList<>();
            long rowCount = 0;
            while (rows.next()) {
                entries.add(rowMapper.mapRow(rows));
                rowCount = rows.getLong("row_count");
            }
            return new BoundedList<>(entries, rowCount - entries.size());
        }
    }

    private boolean queryBoolean(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet row = statement.executeQuery()) {
                return row.next() && row.getBoolean(1);
            }
        }
    }

    private void executeScript(String scriptName) throws SQLException {
        try (InputStream sql = ImportTransaction.class.getResourceAsStream("/db/import/" + scriptName + ".sql");
                Statement statement = connection.createStatement()) {
            statement.execute(new String(Objects.requireNonNull(sql).readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SQLException toSqlException(IOException copyFailure) {
        return copyFailure.getCause() instanceof SQLException cause ? cause : new SQLException(copyFailure);
    }

    /** Rolls back synchronously, so that the advisory lock is released before this method returns. */
    @Override
    public void close() throws SQLException {
        try (connection) {
            if (copyWriter != null) {
                copyWriter.close();
            }
            connection.rollback();
        } catch (IOException e) {
            throw toSqlException(e);
        }
    }
}
