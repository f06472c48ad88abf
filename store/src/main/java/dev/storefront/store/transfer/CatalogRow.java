package dev.storefront.store.transfer;

import dev.storefront.store.product.Visibility;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One row of a catalog file. A null field is one that the file does not specify. */
public final class CatalogRow {
    /** The {@link #salePriceCents} that removes a sale. */
    public static final long NO_SALE_PRICE = -1;

    /** The {@link #saleStartsAt} of a sale without a start. */
    public static final Instant NO_SALE_START = Instant.MIN;

    /** The {@link #saleEndsAt} of a sale without an end. */
    public static final Instant NO_SALE_END = Instant.MAX;

    /** The 1-based row number, as a spreadsheet displays it. */
    public final long rowNumber;

    /** A parent is not a product: variants with its {@link #parentKey} inherit its fields, in any row order. */
    public boolean isParent;

    /** An unsellable row creates no product; it only unpublishes the product that it matches. */
    public boolean isUnsellable;

    public @Nullable String parentKey;

    /** WooCommerce's ID of the row. */
    public @Nullable String sourceId;

    /** If empty, the SKU is derived from the handle and options, or else from the name. */
    public String sku = "";

    /** If true, the row is rejected unless a product already has exactly this SKU. */
    public boolean mayBeSkuList;

    public @Nullable String handle;
    public @Nullable String options;

    /** The product name without the options suffix. */
    public @Nullable String title;

    public @Nullable String name;
    public @Nullable String description;
    public @Nullable String category;
    public @Nullable Long priceCents;

    /** Whether {@link #priceCents} is the amount charged, even during a sale, instead of the regular price. */
    public boolean isChargedPrice;

    public @Nullable Long salePriceCents;
    public @Nullable Instant saleStartsAt;
    public @Nullable Instant saleEndsAt;

    /** An empty string means no image. */
    public @Nullable String imageUrl;

    public @Nullable Boolean published;
    public @Nullable Visibility visibility;
    public @Nullable Boolean featured;
    public @Nullable Boolean taxable;

    /** An empty string means the standard rate. */
    public @Nullable String taxClass;

    public @Nullable Long popularity;

    /** If true on a parent, its variants share its stock unless they track their own. */
    public @Nullable Boolean tracked;

    public @Nullable Long available;
    public @Nullable Boolean backorder;

    /** Whether the exporting shop sells the product without a quantity. */
    public boolean isUntrackedAtSource;

    /** The stock location of a row in an inventory file. */
    public @Nullable String location;

    public CatalogRow(long rowNumber) {
        this.rowNumber = rowNumber;
    }

    /** Returns the values in the column order of the table {@code staged_rows}. */
    @Nullable
    Object[] toColumnValues() {
        return new Object[] {
            rowNumber,
            isParent,
            isUnsellable,
            parentKey,
            sourceId,
            sku,
            mayBeSkuList,
            handle,
            options,
            title,
            name,
            description,
            category,
            priceCents,
            isChargedPrice,
            salePriceCents,
            formatTimestamp(saleStartsAt),
            formatTimestamp(saleEndsAt),
            imageUrl,
            published,
            visibility == null ? null : visibility.getWireName(),
            featured,
            taxable,
            taxClass,
            popularity,
            tracked,
            available,
            backorder,
            isUntrackedAtSource,
            location
        };
    }

    private static @Nullable String formatTimestamp(@Nullable Instant instant) {
        if (instant == null) {
            return null;
        }
        if (instant.equals(NO_SALE_START)) {
            return "-infinity";
        }
        return instant.equals(NO_SALE_END) ? "infinity" : instant.toString();
    }
}
