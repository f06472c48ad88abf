package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.product.PageLimits;
import org.jspecify.annotations.Nullable;

/** Parses path variables and query parameters. Spring's conversions accept signs, hexadecimal and non-ASCII digits. */
public final class RequestParameters {
    private static final int DEFAULT_PAGE_SIZE = 20;

    private RequestParameters() {}

    public static long parseId(String text) {
        long id = TextValidator.parseDigits(text);
        if (id < 1) {
            throw new DomainException(
                    ErrorCode.INVALID_ID,
                    "id is " + TextValidator.quote(text) + "; expected an integer from 1 to 2^63-1");
        }
        return id;
    }

    /** An empty parameter counts as absent. */
    public static @Nullable String emptyToNull(@Nullable String value) {
        return value == null || value.isEmpty() ? null : value;
    }

    public static int parseLimit(@Nullable String limit) {
        return (int) parseInteger("limit", limit, 1, PageLimits.MAX_PAGE_SIZE, DEFAULT_PAGE_SIZE);
    }

    public static long parseInteger(String name, @Nullable String text, long min, long max, long defaultValue) {
        if (text == null || text.isEmpty()) {
            return defaultValue;
        }
        long value = TextValidator.parseDigits(text);
        if (value < min || value > max) {
            throw invalid(name, text, "an integer from " + min + " to " + max);
        }
        return value;
    }

    public static DomainException invalid(String name, String value, String expected) {
        return new DomainException(
                ErrorCode.INVALID_QUERY, name + " is " + TextValidator.quote(value) + "; expected " + expected);
    }
}
