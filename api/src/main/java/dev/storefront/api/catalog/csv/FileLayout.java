package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.List;

/** The properties of a catalog file that are derived from its header. */
public final class FileLayout {
    private final FileFormat format;
    private final CsvHeader header;

    FileLayout(FileFormat format, CsvHeader header) {
        this.format = format;
        this.header = header;
    }

    public FileFormat getFormat() {
        return format;
    }

    /** Maps a column id to its header in the file, such as "sku" to "Variant SKU". */
    public String getColumnLabel(String columnId) {
        return header.getLabel(CatalogColumn.getById(columnId));
    }

    /** Adds an error that explains column mappings, if one of {@code errors} is about a column that is absent. */
    public void explainAbsentColumns(ImportDiagnostics errors) {
        boolean hasPrice = header.hasColumn(CatalogColumn.REGULAR_PRICE) || header.hasColumn(CatalogColumn.PRICE_CENTS);
        for (CatalogColumn column :
                hasPrice ? List.of(CatalogColumn.NAME) : List.of(CatalogColumn.NAME, CatalogColumn.PRICE)) {
            if (!header.hasColumn(column)
                    && errors.getEntries().stream()
                            .anyMatch(error -> error.column().equals(column.id))) {
                errors.addFirst(
                        header.rowNumber,
                        "",
                        "The file has no " + column.id + " column. " + ColumnMapping.describeUsage(header.labels));
                return;
            }
        }
    }
}
