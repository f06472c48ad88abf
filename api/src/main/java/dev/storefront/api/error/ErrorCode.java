package dev.storefront.api.error;

/** Every error that a client can receive. The wire names are published as {@code code}. */
public enum ErrorCode {
    INVALID_ID("bad_id"),
    INVALID_QUERY("bad_query"),
    INVALID_JSON("bad_json"),
    INVALID_CART("invalid_cart"),
    UNKNOWN_SKU("unknown_sku"),
    INVALID_REGION("bad_region"),
    INVALID_ORDER("invalid_order"),
    INVALID_PRODUCT("invalid_product"),
    UNAUTHORIZED("unauthorized"),
    PRODUCT_NOT_FOUND("product_not_found"),
    ORDER_NOT_FOUND("order_not_found"),
    NOT_FOUND("not_found"),
    METHOD_NOT_ALLOWED("method_not_allowed"),
    OUT_OF_STOCK("out_of_stock"),
    PRICE_CHANGED("price_changed"),
    REQUEST_IN_PROGRESS("request_in_progress"),
    INVALID_STATE("wrong_state"),
    DUPLICATE_SKU("duplicate_sku"),
    BODY_TOO_LARGE("body_too_large"),
    IDEMPOTENCY_KEY_REUSED("idempotency_key_reused"),
    INVALID_CATALOG("invalid_catalog"),
    UNPAID_LIMIT("unpaid_limit"),
    INTERNAL("internal"),
    UPSTREAM_FAILED("upstream_failed"),
    UNAVAILABLE("unavailable"),
    UPSTREAM_TIMEOUT("upstream_timeout");

    private final String wireName;

    ErrorCode(String wireName) {
        this.wireName = wireName;
    }

    public String getWireName() {
        return wireName;
    }
}
