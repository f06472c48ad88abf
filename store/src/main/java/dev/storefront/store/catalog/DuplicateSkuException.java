package dev.storefront.store.catalog;

/** Another product already has the requested SKU. */
public final class DuplicateSkuException extends RuntimeException {
    DuplicateSkuException(Throwable cause) {
        super("Another product has the same sku", cause);
    }
}
