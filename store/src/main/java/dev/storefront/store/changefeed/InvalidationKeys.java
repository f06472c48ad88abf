package dev.storefront.store.changefeed;

/** Cache invalidation keys. They must equal the strings that the change feed triggers write. */
public final class InvalidationKeys {
    /** Covers every result that contains several products. Any product change invalidates it. */
    public static final String LISTING = "listing";

    public static final String BANNER = "banner";

    public static final String SETTINGS = "settings";

    private InvalidationKeys() {}

    public static String forProduct(long id) {
        return "product:" + id;
    }

    public static String forPrice(String sku) {
        return "price:" + sku;
    }
}
