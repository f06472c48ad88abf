package dev.storefront.store.transfer;

/** The dialect of a catalog file, which determines how its rows are matched to products. */
public enum FileFormat {
    PLAIN,
    SHOPIFY,
    SHOPIFY_INVENTORY,
    WOOCOMMERCE;

    /** A plain file is net of tax unless the shop states otherwise; the exporting shop's convention is unknown. */
    boolean hasUnknownTaxInclusion() {
        return this == SHOPIFY || this == WOOCOMMERCE;
    }

    /** Shopify allows duplicate SKUs, so in its files a SKU alone does not identify a product. */
    boolean isMatchedBySku() {
        return this == PLAIN || this == WOOCOMMERCE;
    }
}
