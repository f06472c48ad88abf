package dev.storefront.api.catalog.csv;

/** A parse or validation error, with the row number and column label at which it occurred. */
final class InvalidCellException extends RuntimeException {
    private static final int MAX_QUOTED_LENGTH = 80;

    final long rowNumber;
    final String columnLabel;
    final String detail;

    InvalidCellException(long rowNumber, String columnLabel, String detail) {
        super(detail, null, false, false);
        this.rowNumber = rowNumber;
        this.columnLabel = columnLabel;
        this.detail = detail;
    }

    static String truncateValue(String text) {
        return text.codePointCount(0, text.length()) <= MAX_QUOTED_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "...";
    }
}
