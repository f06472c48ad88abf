package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The export format: one row per product, with text imported verbatim. */
final class PlainFormat implements CatalogFormat {
    private static final Pattern TOTAL_LABEL =
            Pattern.compile("(?iu)(?:grand |sub-?)?tota(?:ls?|le|al):?|(?:sum|summe|gesamt|razem|итого|合計|合计):?");

    private final PriceParser priceParser;
    private final SaleParser saleParser;
    private final ImportDiagnostics warnings;
    private final CatalogColumn priceColumn;

    PlainFormat(CsvHeader header, PriceParser priceParser, SaleParser saleParser, ImportDiagnostics warnings) {
        this.priceParser = priceParser;
        this.saleParser = saleParser;
        this.warnings = warnings;
        priceColumn =
                header.findFirstPresent(CatalogColumn.PRICE, CatalogColumn.PRICE_CENTS, CatalogColumn.REGULAR_PRICE);
    }

    @Override
    public FileFormat getFileFormat() {
        return FileFormat.PLAIN;
    }

    @Override
    public Set<CatalogColumn> getImportedColumns() {
        Set<CatalogColumn> columns = EnumSet.range(CatalogColumn.SKU, CatalogColumn.BACKORDER);
        columns.removeAll(EnumSet.range(CatalogColumn.PRICE, CatalogColumn.PRICE_CENTS));
        columns.addAll(List.of(priceColumn, CatalogColumn.STATUS));
        return columns;
    }

    @Override
    public List<CatalogRow> parseRow(CsvRow row) {
        CatalogRow product = new CatalogRow(row.rowNumber);
        product.sku = row.getExactIdentifier(CatalogColumn.SKU);
        product.handle = row.getExactKey(CatalogColumn.HANDLE);
        product.mayBeSkuList = row.mayContainSkuList();
        product.options = row.getExactKey(CatalogColumn.OPTIONS);
        product.name = row.getExactText(CatalogColumn.NAME);
        if (product.sku.isEmpty() && (product.handle == null || product.handle.isEmpty())) {
            checkRowWithoutKey(row);
        }
        product.description = row.getExactText(CatalogColumn.DESCRIPTION);
        product.category = row.getExactText(CatalogColumn.CATEGORY);
        product.imageUrl = row.getExactText(CatalogColumn.IMAGE);

        product.priceCents = priceParser.parsePrice(row, priceColumn);
        saleParser.readSale(row, product, false);
        if (product.priceCents == null
                && row.header.hasColumn(priceColumn)
                && row.getNonEmptyValue(CatalogColumn.SALE_PRICE) == null) {
            throw row.createError(priceColumn, "is empty; expected a price");
        }

        product.published = resolvePublished(row);
        product.featured = row.parseBoolean(CatalogColumn.FEATURED);
        product.taxable = row.parseBoolean(CatalogColumn.TAXABLE);
        product.taxClass = row.parseTaxClass();
        product.visibility = row.parseVisibility();
        product.popularity = row.parseInteger(CatalogColumn.POPULARITY);
        row.readQuantity(product);
        product.backorder = row.parseBoolean(CatalogColumn.BACKORDER);
        return List.of(product);
    }

    /** A row that only its name identifies may be a spreadsheet's total instead of a product. */
    private void checkRowWithoutKey(CsvRow row) {
        if (row.getNonEmptyValue(CatalogColumn.NAME) == null) {
            throw row.createError(
                    row.header.findFirstPresent(CatalogColumn.SKU, CatalogColumn.NAME),
                    "is empty; a product needs a SKU, a handle or a name");
        }
        if (TOTAL_LABEL.matcher(row.getValue(CatalogColumn.NAME)).matches()) {
            throw row.createError(
                    CatalogColumn.NAME,
                    "is the label of a total row; remove the row, or give it a SKU if it is a product");
        }
        if (row.header.hasColumn(CatalogColumn.SKU)) {
            warnings.add(
                    row.rowNumber,
                    row.header.getLabel(CatalogColumn.SKU),
                    row.formatMessage(CatalogColumn.NAME, "has no SKU, so its name identifies it"));
        }
    }

    /** A status column may have an unrelated meaning, such as stock status, so unknown values are ignored. */
    private @Nullable Boolean resolvePublished(CsvRow row) {
        if (row.isBooleanOrEmpty(CatalogColumn.STATUS)) {
            return row.parsePublished();
        }
        warnings.addIfAbsent(
                row.rowNumber,
                row.header.getLabel(CatalogColumn.STATUS),
                row.formatMessage(CatalogColumn.STATUS, "is ignored in every row; expected active, draft or archived"));
        return row.parseBoolean(CatalogColumn.PUBLISHED);
    }
}
