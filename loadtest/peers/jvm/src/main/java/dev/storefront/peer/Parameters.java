package dev.storefront.peer;

import static dev.storefront.peer.ProblemException.createBadRequest;

import org.jspecify.annotations.Nullable;

/** Validates path and query parameters. An empty parameter is equivalent to an absent one. */
public final class Parameters {
    private static final String ASCII_WHITESPACE = " \t\n\u000b\f\r";

    private Parameters() {}

    public static long parseId(String text) {
        return parseInteger("bad_id", "id", text, 1, Long.MAX_VALUE);
    }

    public static int parseLimit(@Nullable String text) {
        return text == null || text.isEmpty() ? 20 : (int) parseInteger("bad_query", "limit", text, 1, 100);
    }

    public static long parseCursor(@Nullable String text) {
        return text == null || text.isEmpty() ? 0 : parseInteger("bad_query", "cursor", text, 0, Long.MAX_VALUE);
    }

    /** Returns an empty string for all categories. */
    public static String parseCategory(@Nullable String text) {
        if (text != null && hasControlCharacter(text)) {
            throw createBadRequest("bad_query", "category has a control character");
        }
        return text == null ? "" : text;
    }

    public static String parseSearchQuery(@Nullable String text) {
        String query = text == null ? "" : trimAsciiWhitespace(text);
        if (query.isEmpty() || query.codePointCount(0, query.length()) > 200 || hasControlCharacter(query)) {
            throw createBadRequest("bad_query", "q must be 1 to 200 characters with no control character");
        }
        return query;
    }

    static boolean hasControlCharacter(String text) {
        return text.chars().anyMatch(character -> character < 0x20 || character == 0x7f);
    }

    private static String trimAsciiWhitespace(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && ASCII_WHITESPACE.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && ASCII_WHITESPACE.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }

    private static long parseInteger(String errorCode, String name, String text, long minValue, long maxValue) {
        long value;
        try {
            // Long.parseLong alone accepts a sign and non-ASCII digits.
            value = text.chars().allMatch(digit -> digit >= '0' && digit <= '9') ? Long.parseLong(text) : -1;
        } catch (NumberFormatException _) {
            value = -1;
        }
        if (value < minValue || value > maxValue) {
            throw createBadRequest(
                    errorCode, "%s \"%s\" is not an integer from %d to %d".formatted(name, text, minValue, maxValue));
        }
        return value;
    }
}
