package dev.storefront.api.order;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;

/** No order has the id. A malformed id is reported the same way. */
final class OrderNotFoundException extends DomainException {
    OrderNotFoundException(String id) {
        super(ErrorCode.ORDER_NOT_FOUND, "No order has id " + TextValidator.quote(id));
    }
}
