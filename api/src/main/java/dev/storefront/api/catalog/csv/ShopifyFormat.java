package dev.storefront.api.catalog.csv;

import dev.storefront.store.product.Visibility;
import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shopify's product export: the row with a title defines the parent, and each row with a price is a variant. */
final class ShopifyFormat implements CatalogFormat {
    static final String OPTION_KEY = "option[0-9]+value";

    private static final List<String> DEFAULT_OPTIONS = List.of("Default Title");

    private final PriceParser priceParser;
    private final ImportDiagnostics warnings;
    private final int[] optionColumnIndexes;
    private final CatalogColumn priceColumn;

    ShopifyFormat(CsvHeader header, PriceParser priceParser, ImportDiagnostics warnings) {
        this.priceParser = priceParser;
        this.warnings = warnings;
        optionColumnIndexes = header.findColumnIndexes(OPTION_KEY);
        priceColumn = header.findFirstPresent(CatalogColumn.PRICE, CatalogColumn.REGULAR_PRICE);
    }

    /** Matches only Shopify-specific columns; "handle" and "title" also occur in plain files. */
    static boolean matchesHeader(CsvHeader header) {
        return header.findColumnIndexes(
                                "urlhandle|bodyhtml|option1value|publishedononlinestore|inventorytracker"
                                        + "|continuesellingwhenoutofstock|variant(sku|(compareat)?price|inventory.+|taxable|image(url)?)")
                        .length
                > 0;
    }

    @Override
    public FileFormat getFileFormat() {
        return FileFormat.SHOPIFY;
    }

    @Override
    public Set<CatalogColumn> getImportedColumns() {
        return EnumSet.of(
                priceColumn,
                CatalogColumn.SKU,
                CatalogColumn.HANDLE,
                CatalogColumn.NAME,
                CatalogColumn.DESCRIPTION,
                CatalogColumn.CATEGORY,
                CatalogColumn.TYPE,
                CatalogColumn.IMAGE,
                CatalogColumn.VARIANT_IMAGE,
                CatalogColumn.PUBLISHED,
                CatalogColumn.STATUS,
                CatalogColumn.VISIBILITY,
                CatalogColumn.COMPARE_AT_PRICE,
                CatalogColumn.TAXABLE,
                CatalogColumn.TAX_CLASS,
                CatalogColumn.STOCK,
                CatalogColumn.TRACKER,
                CatalogColumn.BACKORDER);
    }

    @Override
    public List<CatalogRow> parseRow(CsvRow row) {
        boolean hasTitle = row.getNonEmptyValue(CatalogColumn.NAME) != null;
        if (!hasTitle
                && row.getValue(CatalogColumn.HANDLE).isEmpty()
                && row.getIdentifier(CatalogColumn.SKU).isEmpty()) {
            throw row.createError(CatalogColumn.HANDLE, "is empty; a product needs a handle, a SKU or a title");
        }
        List<CatalogRow> catalogRows = new ArrayList<>(2);
        if (hasTitle) {
            catalogRows.add(parseParent(row));
        }
        boolean isImageOnlyRow = !hasTitle
                && row.getNonEmptyValues(optionColumnIndexes).isEmpty()
                && row.getNonEmptyValue(CatalogColumn.SKU) == null
                && row.getNonEmptyValue(priceColumn) == null
                && (row.header.hasColumn(CatalogColumn.NAME) || row.getNonEmptyValue(CatalogColumn.IMAGE) != null);
        if (!isImageOnlyRow) {
            CatalogRow variant = parseVariant(row);
            if (!row.header.hasColumn(CatalogColumn.NAME)) {
                catalogRows.add(parseParent(row));
            }
            catalogRows.add(variant);
        }
        return catalogRows;
    }

    private static CatalogRow parseParent(CsvRow row) {
        CatalogRow parent = createCatalogRow(row);
        parent.isParent = true;
        parent.description = HtmlToTextConverter.convertToText(row.getValueOrNull(CatalogColumn.DESCRIPTION));
        boolean usesTypeAsCategory =
                row.getNonEmptyValue(CatalogColumn.TYPE) != null || !row.header.hasColumn(CatalogColumn.CATEGORY);
        parent.category = row.getValueOrNull(usesTypeAsCategory ? CatalogColumn.TYPE : CatalogColumn.CATEGORY);
        parent.imageUrl = row.getValueOrNull(CatalogColumn.IMAGE);
        parent.published = row.parsePublished();
        parent.visibility = row.parseVisibility();
        if (parent.visibility == null
                && row.getNormalizedValue(CatalogColumn.STATUS).equals("active")) {
            parent.visibility = Visibility.VISIBLE;
        }
        parent.taxClass = row.parseTaxClass();
        return parent;
    }

    private CatalogRow parseVariant(CsvRow row) {
        CatalogRow variant = createCatalogRow(row);
        variant.sku = row.getIdentifier(CatalogColumn.SKU);
        variant.handle = row.getNonEmptyValue(CatalogColumn.HANDLE);
        variant.options = parseOptions(row, optionColumnIndexes);
        readPrices(row, variant);
        variant.imageUrl = row.getNonEmptyValue(CatalogColumn.VARIANT_IMAGE);
        variant.taxable = row.parseBoolean(CatalogColumn.TAXABLE);
        variant.taxClass = row.parseTaxClass();
        variant.backorder = row.parseBoolean(CatalogColumn.BACKORDER);
        readStock(row, variant);
        return variant;
    }

    /** Returns null if the row has no option column. */
    static @Nullable String parseOptions(CsvRow row, int[] optionColumnIndexes) {
        if (!row.hasAnyColumn(optionColumnIndexes)) {
            return null;
        }
        List<String> options = row.getNonEmptyValues(optionColumnIndexes);
        return options.equals(DEFAULT_OPTIONS) ? "" : String.join(" / ", options);
    }

    /** Shopify's price is the amount charged. A higher compare-at price is the regular price of a sale. */
    private void readPrices(CsvRow row, CatalogRow variant) {
        Long price = priceParser.parsePrice(row, priceColumn);
        if (price == null) {
            if (row.header.hasColumn(priceColumn)) {
                throw row.createError(priceColumn, "is empty; expected a price");
            }
            return;
        }
        variant.priceCents = price;
        Long compareAtPrice = priceParser.parsePrice(row, CatalogColumn.COMPARE_AT_PRICE);
        if (compareAtPrice != null && compareAtPrice > price) {
            variant.priceCents = compareAtPrice;
            SaleParser.setUndatedSale(variant, price);
        } else if (row.hasColumn(CatalogColumn.COMPARE_AT_PRICE)) {
            SaleParser.setUndatedSale(variant, CatalogRow.NO_SALE_PRICE);
        } else {
            variant.isChargedPrice = true;
        }
    }

    /** Without a tracker, the quantity is meaningless and the stock of an existing product is unchanged. */
    private void readStock(CsvRow row, CatalogRow variant) {
        row.readQuantity(variant);
        if (!row.header.hasColumn(CatalogColumn.TRACKER) || Boolean.FALSE.equals(variant.tracked)) {
            return;
        }
        if (row.getNonEmptyValue(CatalogColumn.TRACKER) == null) {
            variant.isUntrackedAtSource = row.hasColumn(CatalogColumn.TRACKER);
            variant.tracked = null;
            variant.available = null;
        } else if (variant.available == null) {
            variant.tracked = true;
            warnings.addIfAbsent(
                    row.rowNumber,
                    row.header.getLabel(CatalogColumn.STOCK),
                    "Some tracked variants have no quantity, so new ones are created with stock 0; import Shopify's"
                            + " inventory export next, with stock=overwrite");
        }
    }

    private static CatalogRow createCatalogRow(CsvRow row) {
        CatalogRow catalogRow = new CatalogRow(row.rowNumber);
        String handle = row.getValue(CatalogColumn.HANDLE);
        catalogRow.parentKey = handle.isEmpty() ? "row " + row.rowNumber : handle;
        catalogRow.title = row.getNonEmptyValue(CatalogColumn.NAME);
        return catalogRow;
    }
}
