package dev.storefront.api.catalog.csv;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A logical column and its accepted headers, in order of precedence and normalized to lower-case letters and digits.
 * {@link PlainFormat} selects ranges of constants, so their order is significant.
 */
enum CatalogColumn {
    SKU("sku", List.of("sku", "variantsku")),
    HANDLE("handle", List.of("handle", "urlhandle")),
    OPTIONS("options", List.of("options")),
    NAME("name", List.of("name", "title", "productname", "posttitle")),
    DESCRIPTION("description", List.of("description", "bodyhtml", "postcontent")),
    CATEGORY("category", List.of("category", "categories", "productcategory", "taxproductcat")),
    PRICE("price", List.of("variantprice", "price")),
    REGULAR_PRICE("regular_price", List.of("regularprice")),
    PRICE_CENTS("price_cents", List.of("pricecents")),
    SALE_PRICE("sale_price", List.of("saleprice")),
    SALE_STARTS("sale_starts", List.of("salestartsat", "datesalepricestarts", "salepricedatesfrom")),
    SALE_ENDS("sale_ends", List.of("saleendsat", "datesalepriceends", "salepricedatesto")),
    TAX_CLASS("tax_class", List.of("taxclass")),
    VISIBILITY("visibility", List.of("visibility", "visibilityincatalog")),
    IMAGE("image", List.of("imageurl", "imagesrc", "productimageurl", "images", "image")),
    PUBLISHED("published", List.of("published", "publishedononlinestore")),
    FEATURED("featured", List.of("featured", "isfeatured")),
    TAXABLE("taxable", List.of("taxable", "varianttaxable", "chargetax", "taxstatus")),
    POPULARITY("popularity", List.of("popularity")),
    STOCK("stock", List.of("stock", "variantinventoryqty", "inventoryquantity", "quantity", "qty")),
    BACKORDER(
            "backorder",
            List.of(
                    "backorder",
                    "backorders",
                    "backordersallowed",
                    "variantinventorypolicy",
                    "inventorypolicy",
                    "continuesellingwhenoutofstock")),

    TYPE("type", List.of("type", "producttype", "customproducttype", "taxproducttype")),
    STATUS("status", List.of("status", "poststatus")),
    TRACKER("tracker", List.of("variantinventorytracker", "inventorytracker")),
    VARIANT_IMAGE("variant_image", List.of("variantimage", "variantimageurl")),
    COMPARE_AT_PRICE("compare_at_price", List.of("variantcompareatprice", "compareatprice")),
    LOCATION("location", List.of("location")),

    ID("id", List.of("id")),
    PARENT("parent", List.of("parent", "parentsku")),
    SHORT_DESCRIPTION("short_description", List.of("shortdescription", "postexcerpt")),
    IN_STOCK("in_stock", List.of("instock", "stockstatus")),
    MANAGE_STOCK("manage_stock", List.of("managestock"));

    /** Identifies the column in {@code db/import/*.sql}, and in diagnostics when the file has no such column. */
    final String id;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    final List<String> headerKeys;

    CatalogColumn(String id, List<String> headerKeys) {
        this.id = id;
        this.headerKeys = headerKeys;
    }

    static Optional<CatalogColumn> findByKey(String headerKey) {
        return Arrays.stream(values())
                .filter(column -> column.headerKeys.contains(headerKey))
                .findFirst();
    }

    static CatalogColumn getById(String id) {
        return Arrays.stream(values())
                .filter(column -> column.id.equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown catalog column id '" + id + "'"));
    }
}
