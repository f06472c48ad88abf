package dev.storefront.store.product;

/** The size limit of a list page, shared by request validation and the list queries. */
public final class PageLimits {
    public static final int MAX_PAGE_SIZE = 100;

    /** A page and one more row, which shows whether another page follows. */
    static final int MAX_FETCH_COUNT = MAX_PAGE_SIZE + 1;

    private PageLimits() {}
}
