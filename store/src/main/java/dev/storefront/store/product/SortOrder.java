package dev.storefront.store.product;

/** The order of a product list. Ties are in ascending id order. */
public enum SortOrder {
    ID("id", false),
    PRICE_ASC("current_price_cents", false),
    PRICE_DESC("current_price_cents", true),
    POPULARITY("popularity", true);

    final String column;
    final boolean descending;

    SortOrder(String column, boolean descending) {
        this.column = column;
        this.descending = descending;
    }

    /** Returns the position before the first product. */
    public SortPosition getStartPosition() {
        return new SortPosition(descending ? Long.MAX_VALUE : 0, 0);
    }
}
