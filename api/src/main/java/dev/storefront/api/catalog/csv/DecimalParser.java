package dev.storefront.api.catalog.csv;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses decimals with the separators of any locale, without rounding. Ambiguous input is rejected. */
final class DecimalParser {
    private static final int MAX_LENGTH = 40;
    // Any 18 digits fit in a long.
    private static final int MAX_CANONICAL_LENGTH = 18;
    private static final Pattern UNGROUPED = Pattern.compile("(?<integer>[0-9]*)(?:[.,](?<fraction>[0-9]*))?");
    // Two-digit groups are the Indian numbering system: 1,23,456.
    private static final Pattern GROUPED = Pattern.compile(
            "(?<integer>[1-9][0-9]{0,2}(?=(?<group>[.,'\u2019\\h]))"
                    + "(?:(?:\\k<group>[0-9]{3})*|(?:,[0-9]{2})*)\\k<group>[0-9]{3})(?:(?!\\k<group>)[.,](?<fraction>[0-9]*))?");

    private DecimalParser() {}

    /**
     * Returns {@code text} multiplied by 10^{@code fractionDigits}: 1250 for "12,50" and 2. Throws {@link
     * IllegalArgumentException} with a message that the caller prefixes with {@code text}.
     */
    static long parseScaled(String text, int fractionDigits) {
        // The usual form needs no regular expression.
        int pointIndex = fractionDigits == 0 ? text.length() : text.length() - fractionDigits - 1;
        if (isCanonical(text, pointIndex)) {
            return Long.parseLong(text.replace(".", ""));
        }
        boolean negative = text.startsWith("-") || text.startsWith("\u2212");
        String unsigned = negative || text.startsWith("+") ? text.substring(1) : text;
        if (unsigned.length() > MAX_LENGTH || unsigned.chars().noneMatch(c -> c >= '0' && c <= '9')) {
            throw createFormatError(fractionDigits);
        }
        Matcher ungrouped = UNGROUPED.matcher(unsigned);
        Matcher grouped = GROUPED.matcher(unsigned);
        boolean isUngrouped = ungrouped.matches();
        boolean isGrouped = grouped.matches();
        if (isUngrouped && isGrouped) {
            // One separator followed by three digits is unambiguous only as "1,299" (JPY) or "1.299" (KWD).
            boolean hasComma = unsigned.contains(",");
            if (fractionDigits != (hasComma ? 0 : 3)) {
                throw new IllegalArgumentException(
                        "is ambiguous, because the separator may be a thousands or decimal separator;"
                                + " write " + unsigned.replaceAll("[.,]", "") + " for a thousands separator"
                                + (fractionDigits == 0
                                        ? ""
                                        : ", or use " + fractionDigits + " decimals after a point"));
            }
            isGrouped = hasComma;
        } else if (!isUngrouped && !isGrouped) {
            throw createFormatError(fractionDigits);
        }
        Matcher matcher = isGrouped ? grouped : ungrouped;
        String integerPart =
                isGrouped ? matcher.group("integer").replace(matcher.group("group"), "") : matcher.group("integer");
        String fraction = matcher.group("fraction");
        BigDecimal value = new BigDecimal(
                        (negative ? "-0" : "0") + integerPart + (fraction == null ? "" : "." + fraction))
                .movePointRight(fractionDigits);
        if (value.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException(
                    fractionDigits == 0 ? "is not an integer" : "has more than " + fractionDigits + " decimals");
        }
        try {
            return value.longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("is too large", e);
        }
    }

    /** Whether {@code text} is only digits, with a point at {@code pointIndex} unless that is its length. */
    private static boolean isCanonical(String text, int pointIndex) {
        if (pointIndex < 1 || text.length() > MAX_CANONICAL_LENGTH) {
            return false;
        }
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (index == pointIndex ? c != '.' : c < '0' || c > '9') {
                return false;
            }
        }
        return true;
    }

    private static IllegalArgumentException createFormatError(int fractionDigits) {
        return new IllegalArgumentException(
                "is not a number; expected one such as " + BigDecimal.valueOf(1250, fractionDigits));
    }
}
