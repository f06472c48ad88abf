package dev.storefront.api.benchmark.revenue;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;

/** Reads a decimal price exactly, as a count of millionths. */
public final class UnitPriceParser {
    public static final int DECIMALS = 6;
    public static final long OUT_OF_RANGE = -1;
    public static final String EXPECTED = "0 or more, with at most 12 digits before the point and 6 after";

    private static final int MAX_INTEGER_DIGITS = 12;
    private static final long[] MILLIONTHS_PER_LAST_DIGIT = {1_000_000, 100_000, 10_000, 1_000, 100, 10, 1};
    private static final BigDecimal TOO_LARGE = BigDecimal.TEN.pow(MAX_INTEGER_DIGITS);
    private static final Pattern ZERO = Pattern.compile("-?[0.]+([eE].*)?");

    private UnitPriceParser() {}

    /** The number at the parser's current token, or {@link #OUT_OF_RANGE}. */
    public static long parseMillionths(JsonParser parser) {
        char[] text = parser.getStringCharacters();
        int start = parser.getStringOffset();
        int end = start + parser.getStringLength();
        int point = end;
        long digits = 0;
        for (int index = start; index < end; index++) {
            char character = text[index];
            if (character >= '0' && character <= '9') {
                digits = digits * 10 + (character - '0');
            } else if (character == '.') {
                point = index;
            } else {
                return parseAsBigDecimal(parser);
            }
        }
        int decimals = Math.max(0, end - point - 1);
        return point - start <= MAX_INTEGER_DIGITS && decimals <= DECIMALS
                ? digits * MILLIONTHS_PER_LAST_DIGIT[decimals]
                : parseAsBigDecimal(parser);
    }

    /** A sign, an exponent or many digits. */
    private static long parseAsBigDecimal(JsonParser parser) {
        String text = parser.getString();
        if (ZERO.matcher(text).matches()) {
            return 0;
        }
        try {
            // Compared before it is scaled, so that 1e999999999 is never written out.
            BigDecimal price = new BigDecimal(text).stripTrailingZeros();
            return price.signum() > 0 && price.scale() <= DECIMALS && price.compareTo(TOO_LARGE) < 0
                    ? price.movePointRight(DECIMALS).longValueExact()
                    : OUT_OF_RANGE;
        } catch (NumberFormatException | ArithmeticException exponentPast32Bits) {
            return OUT_OF_RANGE;
        }
    }
}
