package dev.storefront.api.text;

/** The API's rules for text that clients send. */
public final class TextValidator {
    private static final int MAX_QUOTED_LENGTH = 80;

    private TextValidator() {}

    /** A client's value in quotes, truncated for use in an error message. */
    public static String quote(String value) {
        StringBuilder quoted = new StringBuilder("'");
        value.codePoints()
                .limit(MAX_QUOTED_LENGTH)
                .forEach(point -> quoted.appendCodePoint(isUnpairedSurrogate(point) ? '\uFFFD' : point));
        return quoted.append(quoted.length() <= value.length() ? "...'" : "'").toString();
    }

    public static boolean hasControlCharacter(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) == 0x7F) {
                return true;
            }
        }
        return false;
    }

    /** Whether Postgres would reject or alter it. */
    public static boolean isUnstorable(String text) {
        return text.codePoints().anyMatch(point -> point == 0 || isUnpairedSurrogate(point));
    }

    private static boolean isUnpairedSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }

    /** Removes ASCII white space from both ends, and nothing else. */
    public static String trimAscii(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    /** The value of ASCII digits, or -1 for anything else and for a value past 2^63-1. */
    public static long parseDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return -1;
            }
        }
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }
}
