package dev.storefront.api.catalog.csv;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Assigns the headers of a file to fields, as in {@code sku=Item No,price=Retail}. A field with an empty header is not
 * imported. Fields that the mapping omits are recognized by their headers as usual.
 */
public record ColumnMapping(Map<String, String> headerByField) {
    public static final ColumnMapping NONE = new ColumnMapping(Map.of());

    private static final String FIELD_NAMES = CatalogWriter.HEADER.strip().replace(",", ", ");
    private static final int MAX_LISTED_HEADER_COUNT = 60;

    // A comma separates entries only before "field=", so that a header may contain commas.
    private static final Pattern ENTRY_SEPARATOR = Pattern.compile(",(?=\\s*[\\w-]+\\s*=)");
    private static final Pattern NUMBERED_FIELD = Pattern.compile("(?:attribute|option)[0-9]+value");

    /** Throws {@link IllegalArgumentException} if {@code text} is malformed or names an unknown field. */
    public static ColumnMapping parse(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return NONE;
        }
        Map<String, String> headerByField = new LinkedHashMap<>();
        for (String entry : ENTRY_SEPARATOR.split(text, -1)) {
            String[] pair = entry.split("=", 2);
            String field = pair[0].strip();
            String key = CsvHeader.normalizeKey(field);
            if (pair.length < 2
                    || (CatalogColumn.findByKey(key).isEmpty()
                            && !NUMBERED_FIELD.matcher(key).matches())) {
                throw new IllegalArgumentException(
                        "columns has the entry \"" + InvalidCellException.truncateValue(entry)
                                + "\"; expected FIELD=HEADER, where FIELD is one of " + FIELD_NAMES);
            }
            if (headerByField.keySet().stream().anyMatch(other -> isSameField(CsvHeader.normalizeKey(other), key))) {
                throw new IllegalArgumentException("columns maps the field " + field + " twice");
            }
            String header = CellEscaper.trimWhitespace(pair[1]);
            if (!header.isEmpty() && headerByField.values().stream().anyMatch(header::equalsIgnoreCase)) {
                throw new IllegalArgumentException(
                        "columns maps the header \"" + InvalidCellException.truncateValue(header) + "\" to two fields");
            }
            headerByField.put(field, header);
        }
        return new ColumnMapping(headerByField);
    }

    /** Whether the two normalized headers denote the same column. */
    static boolean isSameField(String key, String otherKey) {
        Optional<CatalogColumn> column = CatalogColumn.findByKey(key);
        return key.equals(otherKey) || (column.isPresent() && column.equals(CatalogColumn.findByKey(otherKey)));
    }

    /** Returns the end of an error message: the {@code labels} of a file, and how to map them. */
    static String describeUsage(List<String> labels) {
        List<String> nonEmptyLabels =
                labels.stream().filter(label -> !label.isEmpty()).toList();
        return "The headers found are "
                + nonEmptyLabels.stream()
                        .limit(MAX_LISTED_HEADER_COUNT)
                        .map(label -> "\"" + InvalidCellException.truncateValue(label) + "\"")
                        .collect(Collectors.joining(", "))
                + (nonEmptyLabels.size() > MAX_LISTED_HEADER_COUNT ? ", ..." : "")
                + ". Map them to fields as in 'sku=HEADER,name=HEADER,price=HEADER', with the parameter columns, the"
                + " option --columns or the variable CATALOG_COLUMNS. The fields are " + FIELD_NAMES;
    }
}
