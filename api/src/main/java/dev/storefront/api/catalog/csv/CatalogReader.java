package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Currency;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a catalog file as a stream, recording an error for each invalid row. */
public final class CatalogReader {
    public interface RowConsumer {
        void accept(CatalogRow row) throws SQLException;
    }

    private static final Pattern SCIENTIFIC_NOTATION = Pattern.compile("[0-9][.,][0-9]+E\\+[0-9]+");

    private final Currency currency;
    private final ZoneId timeZone;
    private final ImportDiagnostics warnings;
    private final ImportDiagnostics errors;

    public CatalogReader(Currency currency, ZoneId timeZone, ImportDiagnostics warnings, ImportDiagnostics errors) {
        this.currency = currency;
        this.timeZone = timeZone;
        this.warnings = warnings;
        this.errors = errors;
    }

    /** Returns null after an error that prevents further parsing. */
    public @Nullable FileLayout readFile(
            InputStream input, Charset charset, ColumnMapping mapping, RowConsumer consumer)
            throws IOException, SQLException {
        try {
            CsvTableReader table = new CsvTableReader(input, charset, mapping);
            CatalogFormat format =
                    CatalogFormat.detectFormat(table.header, new PriceParser(currency, warnings), timeZone, warnings);
            ColumnCountValidator columnCountValidator = new ColumnCountValidator(table.commaSeparated);
            for (CsvRow row = table.readNextRow(); row != null; row = table.readNextRow()) {
                readRow(format, row, columnCountValidator, consumer);
            }
            columnCountValidator.validateColumnCounts();
            return new FileLayout(format.getFileFormat(), table.header);
        } catch (InvalidCellException e) {
            errors.add(e.rowNumber, e.columnLabel, e.detail);
            return null;
        }
    }

    private void readRow(
            CatalogFormat format, CsvRow row, ColumnCountValidator columnCountValidator, RowConsumer consumer)
            throws SQLException {
        try {
            row.requireNoExtraCells();
            columnCountValidator.addRow(row);
            if (SCIENTIFIC_NOTATION.matcher(row.getValue(CatalogColumn.SKU)).matches()) {
                warnings.add(
                        row.rowNumber,
                        row.header.getLabel(CatalogColumn.SKU),
                        "The SKU is in scientific notation, so a spreadsheet may have rounded it; format the column as text");
            }
            for (CatalogRow catalogRow : format.parseRow(row)) {
                consumer.accept(catalogRow);
            }
        } catch (InvalidCellException e) {
            errors.add(e.rowNumber, e.columnLabel, e.detail);
        }
    }
}
