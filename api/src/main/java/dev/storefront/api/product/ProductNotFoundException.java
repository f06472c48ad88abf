package dev.storefront.api.product;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;

/** No product has the id, or the product is unpublished and the caller is a customer. */
public final class ProductNotFoundException extends DomainException {
    public ProductNotFoundException(long id) {
        super(ErrorCode.PRODUCT_NOT_FOUND, "No product has id " + id);
    }
}
