package dev.storefront.api.search;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;

/** A trimmed query. The constructor throws {@code bad_query} for an invalid one. */
public record SearchQuery(String text) {
    private static final int MAX_LENGTH = 200;

    public SearchQuery {
        text = TextValidator.trimAscii(text);
        int length = text.codePointCount(0, text.length());
        if (length < 1 || length > MAX_LENGTH) {
            throw new DomainException(
                    ErrorCode.INVALID_QUERY, "q has " + length + " characters; expected 1 to " + MAX_LENGTH);
        }
        if (TextValidator.hasControlCharacter(text)) {
            throw new DomainException(
                    ErrorCode.INVALID_QUERY, "q " + TextValidator.quote(text) + " has a control character");
        }
    }
}
