package dev.storefront.store.product;

/**
 * The limits of product fields, for imports and admin edits alike. Byte counts are of UTF-8. SKU, handle and category
 * are indexed, and a B-tree entry is limited to about 2,700 bytes.
 */
public final class ProductLimits {
    public static final int MAX_SKU_BYTES = 2_000;
    public static final int MAX_HANDLE_BYTES = 2_000;
    public static final int MAX_CATEGORY_BYTES = 2_000;
    public static final int MAX_NAME_BYTES = 4_000;
    public static final int MAX_IMAGE_URL_BYTES = 8_000;
    public static final int MAX_TAX_CLASS_BYTES = 2_000;
    public static final int MAX_DESCRIPTION_CODE_POINTS = 100_000;

    /** For the regular price and the sale price. It equals the check constraints of their columns. */
    public static final long MAX_PRICE_CENTS = 1_000_000_000;

    private ProductLimits() {}
}
