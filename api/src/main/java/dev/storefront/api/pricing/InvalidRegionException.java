package dev.storefront.api.pricing;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;

/** The region has no tax rate. */
final class InvalidRegionException extends DomainException {
    InvalidRegionException(String region, String expected) {
        super(
                ErrorCode.INVALID_REGION,
                "The region, or the country of shipping_address, is " + TextValidator.quote(region) + "; expected "
                        + expected);
    }
}
