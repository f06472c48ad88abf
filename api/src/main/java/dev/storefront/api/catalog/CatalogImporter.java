package dev.storefront.api.catalog;

import dev.storefront.api.catalog.csv.CatalogReader;
import dev.storefront.api.catalog.csv.FileLayout;
import dev.storefront.store.shop.ShopSettings;
import dev.storefront.store.transfer.ImportDiagnostics;
import dev.storefront.store.transfer.ImportMode;
import dev.storefront.store.transfer.ImportPlan;
import dev.storefront.store.transfer.ImportTransaction;
import dev.storefront.store.transfer.ImportTransaction.PlanOptions;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Imports one catalog file atomically. */
public final class CatalogImporter {
    private static final int PROGRESS_INTERVAL_ROWS = 50_000;

    private final ImportOptions options;
    private final Consumer<String> progress;
    private long nextProgressRow = PROGRESS_INTERVAL_ROWS;

    public CatalogImporter(ImportOptions options, Consumer<String> progress) {
        this.options = options;
        this.progress = progress;
    }

    public ImportResult importFile(InputStream input, ImportTransaction transaction, ImportMode mode)
            throws IOException, SQLException {
        ImportDiagnostics warnings = new ImportDiagnostics();
        ImportDiagnostics errors = new ImportDiagnostics();
        ShopSettings settings = transaction.getSettings();
        CatalogReader reader = new CatalogReader(settings.currency(), settings.timeZone(), warnings, errors);
        FileLayout layout = reader.readFile(input, options.charset(), options.columnMapping(), row -> {
            if (errors.isEmpty()) {
                transaction.stageRow(row);
            }
            if (row.rowNumber >= nextProgressRow) {
                progress.accept("Read " + row.rowNumber + " rows");
                nextProgressRow += PROGRESS_INTERVAL_ROWS;
            }
        });
        if (layout == null || !errors.isEmpty()) {
            return new ImportResult(ImportPlan.EMPTY, warnings, errors);
        }
        progress.accept("Comparing the file with the catalog");
        ImportPlan plan = transaction.planChanges(
                new PlanOptions(layout.getFormat(), mode, options.overwriteStock(), layout::getColumnLabel),
                warnings,
                errors);
        if (!errors.isEmpty()) {
            layout.explainAbsentColumns(errors);
            return new ImportResult(ImportPlan.EMPTY, warnings, errors);
        }
        if (!options.dryRun()) {
            progress.accept("Saving the changes");
            transaction.commit();
        }
        return new ImportResult(plan, warnings, errors);
    }
}
