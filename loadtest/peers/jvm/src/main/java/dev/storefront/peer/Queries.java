package dev.storefront.peer;

/** The SQL of every peer, with Postgres's numbered placeholders. Each number occurs once, in ascending order. */
public final class Queries {
    private static final String SELECT_PRODUCTS =
            "select id, sku, handle, name, description, category, price_cents, image_url from products where ";
    // The constant limit (max page size plus one) lets Postgres reuse one plan.
    private static final String PAGE_PREFIX = "select * from (" + SELECT_PRODUCTS + "listed and ";
    private static final String PAGE_SUFFIX = " order by id limit 101) page order by id limit ";

    public static final String PING = "select 1";
    public static final String SHOP_ID = "select id::text from shop";
    public static final String BANNER = "select text from banner";
    public static final String PRODUCT = SELECT_PRODUCTS + "published and id = $1";
    public static final String PAGE = PAGE_PREFIX + "id > $1" + PAGE_SUFFIX + "$2";
    public static final String CATEGORY_PAGE = PAGE_PREFIX + "category = $1 and id > $2" + PAGE_SUFFIX + "$3";
    public static final String MOST_POPULAR = SELECT_PRODUCTS + "listed order by popularity desc, id limit 10";
    public static final String PRICES =
            "select sku, price_cents, taxable from products where published and sku = any((select $1::text[])::text[])";

    private Queries() {}
}
