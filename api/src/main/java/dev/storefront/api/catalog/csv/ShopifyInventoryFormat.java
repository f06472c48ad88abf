package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shopify's inventory export, in either layout: a row for each variant and location, or a row for each variant with a
 * column for each location.
 */
final class ShopifyInventoryFormat implements CatalogFormat {
    private static final String AVAILABLE_KEY = "available(noteditable)?";
    private static final String ON_HAND_KEY = "onhand(current)?";

    private final int[] optionColumnIndexes;
    private final int[] quantityColumnIndexes;
    private final int[] deductionColumnIndexes;

    ShopifyInventoryFormat(CsvHeader header, ImportDiagnostics warnings) {
        optionColumnIndexes = header.findColumnIndexes(ShopifyFormat.OPTION_KEY);
        int[] availableIndexes = header.findColumnIndexes(AVAILABLE_KEY);
        if (availableIndexes.length > 0) {
            quantityColumnIndexes = Arrays.copyOf(availableIndexes, 1);
            deductionColumnIndexes = new int[0];
        } else if (header.hasColumn(CatalogColumn.LOCATION)) {
            quantityColumnIndexes = Arrays.copyOf(header.findColumnIndexes(ON_HAND_KEY), 1);
            deductionColumnIndexes = header.findColumnIndexes("(committed|unavailable)(noteditable)?");
        } else {
            // Each location is named by its header, so it is any column that the export does not define.
            var fixedIndexes = Arrays.stream(header.findColumnIndexes(
                            "(url)?handle|title|option[0-9]+(name|value)|sku|barcode|hscode|coo"))
                    .boxed()
                    .toList();
            quantityColumnIndexes = IntStream.range(0, header.labels.size())
                    .filter(columnIndex -> !fixedIndexes.contains(columnIndex))
                    .toArray();
            deductionColumnIndexes = new int[0];
        }
        for (int columnIndex : header.findColumnIndexes("onhandnew")) {
            warnings.add(
                    header.rowNumber,
                    header.getLabel(columnIndex),
                    "This column is not imported; stock is the available quantity");
        }
    }

    static boolean matchesHeader(CsvHeader header) {
        if (!header.hasColumn(CatalogColumn.HANDLE)
                || header.hasColumn(CatalogColumn.PRICE)
                || header.hasColumn(CatalogColumn.STOCK)) {
            return false;
        }
        return header.hasColumn(CatalogColumn.LOCATION)
                ? header.findColumnIndexes(AVAILABLE_KEY + "|" + ON_HAND_KEY).length > 0
                : header.hasAnyKey("hscode") && header.hasAnyKey("coo");
    }

    @Override
    public FileFormat getFileFormat() {
        return FileFormat.SHOPIFY_INVENTORY;
    }

    @Override
    public Set<CatalogColumn> getImportedColumns() {
        return EnumSet.of(CatalogColumn.HANDLE, CatalogColumn.NAME, CatalogColumn.SKU, CatalogColumn.LOCATION);
    }

    @Override
    public List<CatalogRow> parseRow(CsvRow row) {
        CatalogRow variant = new CatalogRow(row.rowNumber);
        variant.sku = row.getIdentifier(CatalogColumn.SKU);
        variant.handle = row.getNonEmptyValue(CatalogColumn.HANDLE);
        if (variant.handle == null && variant.sku.isEmpty()) {
            throw row.createError(CatalogColumn.HANDLE, "is empty; a variant needs a handle or a SKU");
        }
        variant.options = ShopifyFormat.parseOptions(row, optionColumnIndexes);
        variant.location = row.getValue(CatalogColumn.LOCATION);
        Long quantity = sumQuantities(row, quantityColumnIndexes);
        Long deduction = sumQuantities(row, deductionColumnIndexes);
        variant.available = quantity == null || deduction == null ? quantity : Long.valueOf(quantity - deduction);
        return List.of(variant);
    }

    /** Returns null if every cell is empty. */
    private static @Nullable Long sumQuantities(CsvRow row, int[] columnIndexes) {
        Long sum = null;
        for (int columnIndex : columnIndexes) {
            String text = row.getValue(columnIndex);
            if (!text.isEmpty()) {
                long quantity = text.equalsIgnoreCase("not stocked") ? 0 : row.parseDecimal(columnIndex, text, 0);
                if (Math.abs(quantity) > Integer.MAX_VALUE) {
                    throw row.createError(columnIndex, "is too large");
                }
                sum = sum == null ? quantity : sum + quantity;
            }
        }
        return sum;
    }
}
