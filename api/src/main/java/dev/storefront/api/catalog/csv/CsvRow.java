package dev.storefront.api.catalog.csv;

import dev.storefront.store.product.Visibility;
import dev.storefront.store.transfer.CatalogRow;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cells of one row, accessed by logical column. Methods throw {@link InvalidCellException} for invalid values. */
final class CsvRow {
    // Includes the status, tax and backorder values of Shopify and WooCommerce.
    private static final Set<String> TRUE_VALUES = Set.of(
            "true", "yes", "y", "1", "active", "publish", "published", "unlisted", "taxable", "continue", "notify");
    private static final Set<String> FALSE_VALUES = Set.of(
            "false",
            "no",
            "n",
            "0",
            "-1",
            "draft",
            "archived",
            "private",
            "pending",
            "future",
            "trash",
            "none",
            "shipping",
            "deny");

    private static final String WOOCOMMERCE_PENDING = "2";
    private static final Pattern ZERO_FRACTION = Pattern.compile("^(-?[0-9]+)[.,]00?$");

    final long rowNumber;
    final CsvHeader header;
    private final String[] cells;

    CsvRow(long rowNumber, CsvHeader header, String[] cells) {
        this.rowNumber = rowNumber;
        this.header = header;
        this.cells = cells;
    }

    /** A value after the last header column indicates an unquoted delimiter in an earlier cell, as in 12,50. */
    void requireNoExtraCells() {
        for (int columnIndex = cells.length - 1; columnIndex >= 0 && isUnlabeledColumn(columnIndex); columnIndex--) {
            if (!getValue(columnIndex).isEmpty()) {
                throw new InvalidCellException(
                        rowNumber,
                        header.getLabel(columnIndex),
                        "The row has more cells than the header; quote any value that contains the delimiter");
            }
        }
    }

    private boolean isUnlabeledColumn(int columnIndex) {
        return columnIndex >= header.labels.size()
                || header.labels.get(columnIndex).isEmpty();
    }

    int getCellCount() {
        return cells.length;
    }

    /** Returns false if the header lacks {@code column} or the row ends before it. */
    boolean hasColumn(CatalogColumn column) {
        return header.hasColumn(column) && header.getColumnIndex(column) < cells.length;
    }

    boolean hasAnyColumn(int[] columnIndexes) {
        return Arrays.stream(columnIndexes).anyMatch(columnIndex -> columnIndex < cells.length);
    }

    /** Preserves whitespace and line endings that the export escaped. Returns null if the cell is absent. */
    @Nullable
    String getExactText(CatalogColumn column) {
        return hasColumn(column) ? CellEscaper.unescapeText(getRawCell(header.getColumnIndex(column))) : null;
    }

    /** Like {@link #getExactText}, for columns whose numeric values the export also escapes. */
    @Nullable
    String getExactKey(CatalogColumn column) {
        return hasColumn(column) ? CellEscaper.unescapeKey(getRawCell(header.getColumnIndex(column))) : null;
    }

    /** Returns null if the cell is absent. */
    @Nullable
    String getValueOrNull(CatalogColumn column) {
        return hasColumn(column) ? getValue(column) : null;
    }

    /** Returns null if the cell is absent or empty. */
    @Nullable
    String getNonEmptyValue(CatalogColumn column) {
        String value = getValue(column);
        return value.isEmpty() ? null : value;
    }

    /** Returns an empty string if the cell is absent. */
    String getValue(CatalogColumn column) {
        return getValue(header.getColumnIndex(column));
    }

    /** Returns the value in lower case, without the ".0" that a spreadsheet may append to an integer. */
    String getNormalizedValue(CatalogColumn column) {
        String normalized = getValue(column).toLowerCase(Locale.ROOT);
        return normalized.endsWith("0") ? ZERO_FRACTION.matcher(normalized).replaceFirst("$1") : normalized;
    }

    List<String> getNonEmptyValues(int[] columnIndexes) {
        return Arrays.stream(columnIndexes)
                .mapToObj(this::getValue)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** Returns the value without the leading apostrophe that marks it as text in a spreadsheet. */
    String getIdentifier(CatalogColumn column) {
        String identifier = CellEscaper.normalizeCell(getRawCell(header.getColumnIndex(column)));
        return identifier.startsWith("'") ? identifier.substring(1) : identifier;
    }

    String getExactIdentifier(CatalogColumn column) {
        String cell = getRawCell(header.getColumnIndex(column));
        return CellEscaper.isEscaped(cell) ? cell.substring(1) : getIdentifier(column);
    }

    boolean isBooleanOrEmpty(CatalogColumn column) {
        String normalized = getNormalizedValue(column);
        return normalized.isEmpty() || TRUE_VALUES.contains(normalized) || FALSE_VALUES.contains(normalized);
    }

    @Nullable
    Boolean parseBoolean(CatalogColumn column) {
        String normalized = getNormalizedValue(column);
        if (normalized.isEmpty()) {
            return null;
        }
        if (!TRUE_VALUES.contains(normalized) && !FALSE_VALUES.contains(normalized)) {
            throw createError(column, "is not a boolean; expected true, false, yes, no, 1 or 0");
        }
        return TRUE_VALUES.contains(normalized);
    }

    /** Returns false if either the published column or the status column is false. */
    @Nullable
    Boolean parsePublished() {
        Boolean published = getNormalizedValue(CatalogColumn.PUBLISHED).equals(WOOCOMMERCE_PENDING)
                ? Boolean.FALSE
                : parseBoolean(CatalogColumn.PUBLISHED);
        Boolean active = parseBoolean(CatalogColumn.STATUS);
        return (published == null || Boolean.FALSE.equals(active)) ? active : published;
    }

    /** Without a visibility column, Shopify's status "unlisted" is hidden. Returns null if neither is specified. */
    @Nullable
    Visibility parseVisibility() {
        String value = getNormalizedValue(CatalogColumn.VISIBILITY);
        if (value.isEmpty()) {
            return getNormalizedValue(CatalogColumn.STATUS).equals("unlisted") ? Visibility.HIDDEN : null;
        }
        return Visibility.fromWireName(value)
                .orElseThrow(
                        () -> createError(
                                CatalogColumn.VISIBILITY,
                                "is not a visibility; expected visible, catalog, search or hidden. The column mapping \"visibility=\" ignores the column"));
    }

    /** Returns an empty string for the standard rate, and null if the cell is empty or absent. */
    @Nullable
    String parseTaxClass() {
        String taxClass = getExactText(CatalogColumn.TAX_CLASS);
        if (taxClass == null || taxClass.isEmpty()) {
            return null;
        }
        return taxClass.equalsIgnoreCase(CatalogWriter.STANDARD_TAX_CLASS) ? "" : taxClass;
    }

    /** Sets the quantity and the tracking of {@code product}. An empty cell leaves both unchanged. */
    void readQuantity(CatalogRow product) {
        if (getValue(CatalogColumn.STOCK).equalsIgnoreCase("untracked")) {
            product.tracked = false;
        } else {
            product.available = parseInteger(CatalogColumn.STOCK);
            product.tracked = product.available == null ? null : true;
        }
    }

    /** Whether the SKU cell contains a list separator, and no leading apostrophe marks it as one value. */
    boolean mayContainSkuList() {
        String cell = CellEscaper.normalizeCell(getRawCell(header.getColumnIndex(CatalogColumn.SKU)));
        return !cell.startsWith("'") && CellEscaper.containsListSeparator(cell);
    }

    @Nullable
    Long parseInteger(CatalogColumn column) {
        String text = getValue(column);
        return text.isEmpty() ? null : parseDecimal(column, text, 0);
    }

    long parseDecimal(CatalogColumn column, String text, int fractionDigits) {
        return parseDecimal(header.getColumnIndex(column), text, fractionDigits);
    }

    long parseDecimal(int columnIndex, String text, int fractionDigits) {
        try {
            return DecimalParser.parseScaled(text.startsWith("'") ? text.substring(1) : text, fractionDigits);
        } catch (IllegalArgumentException e) {
            throw createError(columnIndex, String.valueOf(e.getMessage()));
        }
    }

    InvalidCellException createError(CatalogColumn column, String detail) {
        return new InvalidCellException(rowNumber, header.getLabel(column), formatMessage(column, detail));
    }

    InvalidCellException createError(int columnIndex, String detail) {
        return new InvalidCellException(
                rowNumber, header.getLabel(columnIndex), formatMessage(getValue(columnIndex), detail));
    }

    /** Prefixes {@code detail} with the quoted value of the cell. */
    String formatMessage(CatalogColumn column, String detail) {
        return formatMessage(getValue(column), detail);
    }

    private static String formatMessage(String value, String detail) {
        return (value.isEmpty() ? "The cell " : "\"" + InvalidCellException.truncateValue(value) + "\" ") + detail;
    }

    String getValue(int columnIndex) {
        return CellEscaper.unescapeText(CellEscaper.normalizeCell(getRawCell(columnIndex)));
    }

    private String getRawCell(int columnIndex) {
        return columnIndex >= 0 && columnIndex < cells.length ? cells[columnIndex] : "";
    }
}
