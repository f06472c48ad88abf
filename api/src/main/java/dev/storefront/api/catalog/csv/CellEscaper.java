package dev.storefront.api.catalog.csv;

import java.util.regex.Pattern;

/**
 * Escapes text so that a round trip through a spreadsheet preserves it. A leading apostrophe, the spreadsheet's text
 * marker, is added to any value that could be evaluated as a formula or that {@link #normalizeCell} would change.
 */
final class CellEscaper {
    private static final String ESCAPED_PREFIXES = "=+-@'\uFF1D\uFF0B\uFF0D\uFF20";

    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)";
    // Values that a spreadsheet parses as a number, date, time or boolean and reformats on saving.
    private static final Pattern NON_TEXT_VALUE =
            Pattern.compile("(?i)[\\p{Sc}(.,]?[0-9][0-9 .,:/%)-]*(?:e[+-]?[0-9]+)?" + "|" + MONTH
                    + "[ /-]?[0-9]{1,4}|[0-9]{1,2}[ /-]?" + MONTH + "(?:[ /-]?[0-9]{2,4})?|true|false");

    private CellEscaper() {}

    /** Escapes a lookup key, for which 00417 must not become 417. */
    static String escapeKey(String text) {
        return NON_TEXT_VALUE.matcher(text).matches() ? "'" + text : escapeText(text);
    }

    /** Also escapes a SKU that an import would reject as a list. */
    static String escapeSku(String sku) {
        return containsListSeparator(sku) && !requiresEscape(sku) ? "'" + sku : escapeKey(sku);
    }

    static boolean containsListSeparator(String text) {
        return text.indexOf(',') >= 0 || text.indexOf(';') >= 0 || text.indexOf('|') >= 0;
    }

    /** The inverse of {@link #escapeKey}. */
    static String unescapeKey(String cell) {
        String normalized = normalizeCell(cell);
        return normalized.startsWith("'")
                        && !isEscaped(cell)
                        && NON_TEXT_VALUE.matcher(normalized.substring(1)).matches()
                ? normalized.substring(1)
                : unescapeText(cell);
    }

    static String escapeText(String text) {
        return requiresEscape(text) ? "'" + text : text;
    }

    /** The inverse of {@link #escapeText}; normalizes an unescaped cell. The apostrophe in "'Tis" is preserved. */
    static String unescapeText(String cell) {
        if (isEscaped(cell)) {
            return cell.substring(1);
        }
        String normalized = normalizeCell(cell);
        return isEscaped(normalized) ? normalized.substring(1) : normalized;
    }

    static boolean isEscaped(String cell) {
        return cell.startsWith("'") && requiresEscape(cell.substring(1));
    }

    static String normalizeCell(String cell) {
        return trimWhitespace(
                cell.indexOf('\r') < 0 ? cell : cell.replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** Unlike {@link String#strip}, this also removes no-break and zero-width spaces. */
    static String trimWhitespace(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isWhitespace(text.charAt(start))) {
            start++;
        }
        while (start < end && isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean requiresEscape(String text) {
        return !text.isEmpty()
                && (ESCAPED_PREFIXES.indexOf(text.charAt(0)) >= 0
                        || !normalizeCell(text).equals(text));
    }

    private static boolean isWhitespace(char c) {
        return c <= ' ' || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }
}
