package dev.storefront.api.catalog.csv;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Validates empty cells after the last header column, across all rows. They are valid if every row ends with a
 * delimiter, but an unquoted 12,50 also produces one by shifting an empty last cell.
 */
final class ColumnCountValidator {
    private static final List<CatalogColumn> PRICE_COLUMNS =
            List.of(CatalogColumn.PRICE, CatalogColumn.REGULAR_PRICE, CatalogColumn.SALE_PRICE);
    private static final List<CatalogColumn> INTEGER_COLUMNS =
            List.of(CatalogColumn.PRICE_CENTS, CatalogColumn.STOCK, CatalogColumn.POPULARITY);
    private static final Pattern SPLIT_PRICE = Pattern.compile("[^.,]*[0-9],[0-9]{1,3}(?:\\.[0-9]+)?[^0-9]{0,4}");
    private static final Pattern SPLIT_INTEGER = Pattern.compile("-?[0-9]{1,3},[0-9]{3}");

    private @Nullable CsvRow widestRow;
    private int minCellCount = Integer.MAX_VALUE;
    private boolean allRowsMayBeSplit;

    ColumnCountValidator(boolean commaSeparated) {
        allRowsMayBeSplit = commaSeparated;
    }

    void addRow(CsvRow row) {
        minCellCount = Math.min(minCellCount, row.getCellCount());
        if (row.getCellCount() > (widestRow == null ? row.header.labels.size() : widestRow.getCellCount())) {
            widestRow = row;
        }
        allRowsMayBeSplit = allRowsMayBeSplit
                && (mayContainSplitValue(row, PRICE_COLUMNS, SPLIT_PRICE)
                        || mayContainSplitValue(row, INTEGER_COLUMNS, SPLIT_INTEGER));
    }

    /** Call after the last row. Throws {@link InvalidCellException}. */
    void validateColumnCounts() {
        if (widestRow != null && (minCellCount < widestRow.getCellCount() || allRowsMayBeSplit)) {
            throw new InvalidCellException(
                    widestRow.rowNumber,
                    widestRow.header.getLabel(widestRow.getCellCount() - 1),
                    "The row has more cells than the header, so a value such as 12,50 may have been split; quote any"
                            + " value that contains the delimiter, or remove the trailing delimiter");
        }
    }

    private static boolean mayContainSplitValue(CsvRow row, List<CatalogColumn> columns, Pattern splitPattern) {
        return columns.stream()
                .filter(row::hasColumn)
                .map(column -> row.getValue(column) + "," + row.getValue(row.header.getColumnIndex(column) + 1))
                .anyMatch(joined -> splitPattern.matcher(joined).matches());
    }
}
