package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Maps the rows of one CSV dialect to catalog rows. */
sealed interface CatalogFormat permits PlainFormat, ShopifyFormat, ShopifyInventoryFormat, WooCommerceFormat {
    FileFormat getFileFormat();

    /** Returns the variant and parents that {@code row} defines, if any. Throws {@link InvalidCellException}. */
    List<CatalogRow> parseRow(CsvRow row);

    /** Returns the columns that {@link #parseRow} reads. */
    Set<CatalogColumn> getImportedColumns();

    /** Selects the format from {@code header}, and adds a warning for each column that the format ignores. */
    static CatalogFormat detectFormat(
            CsvHeader header, PriceParser priceParser, ZoneId timeZone, ImportDiagnostics warnings) {
        CatalogFormat format;
        SaleParser saleParser = new SaleParser(priceParser, timeZone);
        if (ShopifyInventoryFormat.matchesHeader(header)) {
            format = new ShopifyInventoryFormat(header, warnings);
        } else if (ShopifyFormat.matchesHeader(header)) {
            format = new ShopifyFormat(header, priceParser, warnings);
        } else if (WooCommerceFormat.matchesHeader(header)) {
            format = new WooCommerceFormat(header, priceParser, saleParser, warnings);
        } else {
            format = new PlainFormat(header, priceParser, saleParser, warnings);
        }
        Set<Integer> importedIndexes =
                format.getImportedColumns().stream().map(header::getColumnIndex).collect(Collectors.toSet());
        for (int columnIndex = 0; columnIndex < header.labels.size(); columnIndex++) {
            // Shopify and WooCommerce exports have dozens of irrelevant columns, so only recognized ones are reported.
            boolean requiresWarning = format instanceof PlainFormat
                    ? !header.labels.get(columnIndex).isEmpty()
                    : header.isRecognizedColumn(columnIndex);
            if (requiresWarning && !importedIndexes.contains(columnIndex)) {
                warnings.add(header.rowNumber, header.getLabel(columnIndex), "This column is not imported");
            }
        }
        return format;
    }
}
