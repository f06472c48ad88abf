package dev.storefront.api.catalog.csv;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A row parsed as column names, ignoring case, accents, whitespace and punctuation. */
final class CsvHeader {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

    final long rowNumber;

    /** The headers as the file spells them. */
    final List<String> labels;

    /** The headers after mapping and translation. An ignored column has an empty name. */
    private final List<String> names;

    private final List<String> keys;
    private final Map<CatalogColumn, Integer> indexByColumn = new EnumMap<>(CatalogColumn.class);
    private final List<String> absentMappedHeaders = new ArrayList<>();

    CsvHeader(long rowNumber, String[] cells, ColumnMapping mapping) {
        this.rowNumber = rowNumber;
        labels = Arrays.stream(cells).map(CellEscaper::trimWhitespace).toList();
        List<String> labelKeys = labels.stream().map(CsvHeader::normalizeKey).toList();
        names = new ArrayList<>(labels);
        keys = new ArrayList<>(labelKeys);
        translateHeaders();
        applyMapping(mapping, labelKeys);
        for (CatalogColumn column : CatalogColumn.values()) {
            column.headerKeys.stream()
                    .filter(keys::contains)
                    .findFirst()
                    .ifPresent(key -> indexByColumn.put(column, keys.indexOf(key)));
        }
    }

    static String normalizeKey(String label) {
        return PUNCTUATION
                .matcher(Normalizer.normalize(label, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    /** A translated header is ignored if the file also has the column under an English header. */
    private void translateHeaders() {
        List<String> labelKeys = List.copyOf(keys);
        for (int columnIndex = 0; columnIndex < keys.size(); columnIndex++) {
            String name =
                    HeaderTranslations.findEnglishHeader(keys.get(columnIndex)).orElse("");
            String key = normalizeKey(name);
            if (!name.isEmpty() && labelKeys.stream().noneMatch(other -> ColumnMapping.isSameField(key, other))) {
                renameColumn(columnIndex, name);
            }
        }
    }

    private void applyMapping(ColumnMapping mapping, List<String> labelKeys) {
        for (String field : mapping.headerByField().keySet()) {
            String fieldKey = normalizeKey(field);
            for (int columnIndex = 0; columnIndex < keys.size(); columnIndex++) {
                if (ColumnMapping.isSameField(fieldKey, keys.get(columnIndex))) {
                    renameColumn(columnIndex, "");
                }
            }
        }
        mapping.headerByField().forEach((field, header) -> {
            if (header.isEmpty()) {
                return;
            }
            // The exact spelling takes precedence, because "Price $" and "Price %" have the same key.
            int columnIndex = labels.contains(header) || normalizeKey(header).isEmpty()
                    ? labels.indexOf(header)
                    : labelKeys.indexOf(normalizeKey(header));
            if (columnIndex < 0) {
                absentMappedHeaders.add(header);
            } else {
                renameColumn(columnIndex, field);
            }
        });
    }

    private void renameColumn(int columnIndex, String name) {
        names.set(columnIndex, name);
        keys.set(columnIndex, normalizeKey(name));
    }

    /** Distinguishes the header from a title row that precedes it. */
    boolean isCatalogHeader() {
        boolean hasPrice = hasColumn(
                findFirstPresent(CatalogColumn.PRICE, CatalogColumn.REGULAR_PRICE, CatalogColumn.PRICE_CENTS));
        return absentMappedHeaders.isEmpty()
                && indexByColumn.size() >= 2
                && (hasColumn(CatalogColumn.SKU)
                        || hasColumn(CatalogColumn.HANDLE)
                        || (hasColumn(CatalogColumn.NAME) && hasPrice));
    }

    /** Explains why {@link #isCatalogHeader} is false. */
    String describeMismatch() {
        return (absentMappedHeaders.isEmpty()
                        ? "No header row was found; expected the columns sku, name and price, or a Shopify or WooCommerce export. "
                        : "The mapped header \"" + InvalidCellException.truncateValue(absentMappedHeaders.getFirst())
                                + "\" was not found. ")
                + ColumnMapping.describeUsage(labels);
    }

    long countLabels() {
        return labels.stream().filter(label -> !label.isEmpty()).count();
    }

    boolean hasColumn(CatalogColumn column) {
        return indexByColumn.containsKey(column);
    }

    boolean hasAnyKey(String... candidateKeys) {
        return Arrays.stream(candidateKeys).anyMatch(keys::contains);
    }

    /** Unlike a key, a name distinguishes WooCommerce's "Regular price" from "regular_price". */
    boolean hasName(String expectedName) {
        return names.stream().anyMatch(name -> name.replaceAll("\\h+", " ").equalsIgnoreCase(expectedName));
    }

    /** Returns the first of {@code columns} that the file contains, or {@code columns[0]} if it contains none. */
    CatalogColumn findFirstPresent(CatalogColumn... columns) {
        return Arrays.stream(columns).filter(this::hasColumn).findFirst().orElse(columns[0]);
    }

    /** Whether any format defines the header at {@code columnIndex}. */
    boolean isRecognizedColumn(int columnIndex) {
        return CatalogColumn.findByKey(keys.get(columnIndex)).isPresent();
    }

    /** Returns -1 if the file does not contain {@code column}. */
    int getColumnIndex(CatalogColumn column) {
        return indexByColumn.getOrDefault(column, -1);
    }

    /** Returns the indexes of the keys that match {@code keyPattern}, sorted by key. */
    int[] findColumnIndexes(String keyPattern) {
        return IntStream.range(0, keys.size())
                .filter(columnIndex -> keys.get(columnIndex).matches(keyPattern))
                .boxed()
                .sorted(Comparator.comparing(keys::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    String getLabel(CatalogColumn column) {
        return hasColumn(column) ? getLabel(getColumnIndex(column)) : column.id;
    }

    /** Returns the 1-based column number if the header cell is empty or absent. */
    String getLabel(int columnIndex) {
        return columnIndex < labels.size() && !labels.get(columnIndex).isEmpty()
                ? InvalidCellException.truncateValue(labels.get(columnIndex))
                : Integer.toString(columnIndex + 1);
    }

    void requireDistinctColumns() {
        for (int columnIndex : indexByColumn.values()) {
            if (keys.lastIndexOf(keys.get(columnIndex)) != columnIndex) {
                throw new InvalidCellException(
                        rowNumber, getLabel(columnIndex), "Duplicate column name; remove or rename one of the columns");
            }
        }
    }
}
