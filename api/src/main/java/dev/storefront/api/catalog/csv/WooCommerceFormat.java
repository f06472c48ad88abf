package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.FileFormat;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * WooCommerce's product export: simple products and variations are imported, and a variable product is the parent of
 * its variations.
 */
final class WooCommerceFormat implements CatalogFormat {
    private static final Pattern LIST_SEPARATOR = Pattern.compile("(?<!\\\\),|\\|");

    private final PriceParser priceParser;
    private final SaleParser saleParser;
    private final ImportDiagnostics warnings;
    private final int[] attributeColumnIndexes;
    private final CatalogColumn priceColumn;

    WooCommerceFormat(CsvHeader header, PriceParser priceParser, SaleParser saleParser, ImportDiagnostics warnings) {
        this.priceParser = priceParser;
        this.saleParser = saleParser;
        this.warnings = warnings;
        attributeColumnIndexes = header.findColumnIndexes("attribute[0-9]+values?|metaattribute.+");
        priceColumn = header.findFirstPresent(CatalogColumn.REGULAR_PRICE, CatalogColumn.PRICE);
    }

    /** Matches WooCommerce-specific columns. Generic ones match only if the header has no plain-format column. */
    static boolean matchesHeader(CsvHeader header) {
        if (header.findColumnIndexes("posttitle|taxproducttype|visibilityincatalog|soldindividually|datesaleprice.+"
                                        + "|salepricedates.+")
                                .length
                        > 0
                || (header.hasColumn(CatalogColumn.REGULAR_PRICE)
                        && header.hasColumn(CatalogColumn.TYPE)
                        && header.hasColumn(CatalogColumn.PARENT))) {
            return true;
        }
        return !header.hasAnyKey("price", "pricecents", "handle", "options", "popularity")
                && (header.hasName("Regular price")
                        || header.hasName("Tax class")
                        || (header.hasColumn(CatalogColumn.REGULAR_PRICE) && header.hasColumn(CatalogColumn.TYPE))
                        || header.hasColumn(CatalogColumn.PARENT)
                        || header.hasColumn(CatalogColumn.IN_STOCK)
                        || header.hasAnyKey("isfeatured", "backordersallowed", "managestock"));
    }

    @Override
    public FileFormat getFileFormat() {
        return FileFormat.WOOCOMMERCE;
    }

    @Override
    public Set<CatalogColumn> getImportedColumns() {
        Set<CatalogColumn> columns = EnumSet.complementOf(EnumSet.of(
                CatalogColumn.HANDLE,
                CatalogColumn.OPTIONS,
                CatalogColumn.PRICE,
                CatalogColumn.REGULAR_PRICE,
                CatalogColumn.PRICE_CENTS,
                CatalogColumn.POPULARITY,
                CatalogColumn.TRACKER,
                CatalogColumn.VARIANT_IMAGE,
                CatalogColumn.COMPARE_AT_PRICE,
                CatalogColumn.LOCATION));
        columns.add(priceColumn);
        return columns;
    }

    @Override
    public List<CatalogRow> parseRow(CsvRow row) {
        String type = row.getNormalizedValue(CatalogColumn.TYPE);
        if (type.contains("variable")) {
            return parseParents(row);
        }
        boolean isVariation =
                type.contains("variation") || (type.isEmpty() && row.getNonEmptyValue(CatalogColumn.PARENT) != null);
        CatalogRow product = parseCommonColumns(row, isVariation);
        product.sku = row.getIdentifier(CatalogColumn.SKU);
        product.mayBeSkuList = type.isEmpty() && row.mayContainSkuList();
        if (isVariation) {
            linkToParent(row, product);
        } else if (!type.isEmpty() || product.sku.isEmpty()) {
            product.handle = deriveHandle(row);
            product.options = "";
        }
        if (type.contains("grouped") || type.contains("external")) {
            warnSkipped(row, CatalogColumn.TYPE, "grouped and external products are not supported");
            return markUnsellable(product);
        }
        product.priceCents = priceParser.parsePrice(row, priceColumn);
        if (product.priceCents == null && row.getNonEmptyValue(CatalogColumn.SALE_PRICE) == null) {
            if (row.hasColumn(priceColumn)) {
                warnSkipped(row, priceColumn, "it has no price");
                return markUnsellable(product);
            }
            if (row.header.hasColumn(priceColumn)) {
                warnSkipped(row, priceColumn, "the row ends before the price column");
                return List.of();
            }
        }
        // In WooCommerce a sale price of 0 means free, but a file without a Type column may be hand-written.
        saleParser.readSale(row, product, row.header.hasColumn(CatalogColumn.TYPE));
        if (lacksIdentifier(product)) {
            throw row.createError(CatalogColumn.SKU, "is empty; a variation needs a SKU or a parent");
        }
        readStock(row, product);
        return List.of(product);
    }

    private void warnSkipped(CsvRow row, CatalogColumn column, String reason) {
        String product = row.getNonEmptyValue(CatalogColumn.SKU) == null
                ? row.getValue(CatalogColumn.NAME)
                : row.getIdentifier(CatalogColumn.SKU);
        warnings.addIfAbsent(
                row.rowNumber,
                row.header.getLabel(column),
                "\"" + InvalidCellException.truncateValue(product) + "\" is skipped: " + reason);
    }

    /** The row is still staged, because an earlier import may have published the product. */
    private static List<CatalogRow> markUnsellable(CatalogRow product) {
        product.isUnsellable = true;
        return lacksIdentifier(product) ? List.of() : List.of(product);
    }

    private static boolean lacksIdentifier(CatalogRow product) {
        return product.sku.isEmpty() && product.handle == null;
    }

    /** Returns two rows, because a variation may reference its parent by SKU or by id. */
    private static List<CatalogRow> parseParents(CsvRow row) {
        List<CatalogRow> parents = new ArrayList<>(2);
        for (String parentKey :
                List.of(row.getIdentifier(CatalogColumn.SKU), "id:" + row.getNormalizedValue(CatalogColumn.ID))) {
            CatalogRow parent = parseCommonColumns(row, false);
            parent.isParent = true;
            parent.parentKey = parentKey;
            parent.handle = deriveHandle(row);
            parent.title = parent.name;
            parent.tracked = !isStockUnmanaged(row) && row.parseInteger(CatalogColumn.STOCK) != null;
            parent.backorder = row.parseBoolean(CatalogColumn.BACKORDER);
            parents.add(parent);
        }
        return parents;
    }

    private static String deriveHandle(CsvRow row) {
        if (!row.getIdentifier(CatalogColumn.SKU).isEmpty()) {
            return row.getIdentifier(CatalogColumn.SKU);
        }
        if (row.getNonEmptyValue(CatalogColumn.ID) != null) {
            return "product-" + row.getNormalizedValue(CatalogColumn.ID);
        }
        if (row.getNonEmptyValue(CatalogColumn.NAME) == null) {
            throw row.createError(CatalogColumn.SKU, "is empty; a product needs a SKU, an ID or a name");
        }
        return row.getValue(CatalogColumn.NAME).toLowerCase(Locale.ROOT).replaceAll("\\s+", "-");
    }

    private void linkToParent(CsvRow row, CatalogRow variation) {
        String parent = row.getIdentifier(CatalogColumn.PARENT);
        if (!parent.isEmpty()) {
            variation.parentKey = parent;
            variation.handle = parent.replaceFirst("^id:", "product-");
        }
        if (!row.hasAnyColumn(attributeColumnIndexes)) {
            return;
        }
        List<String> options = row.getNonEmptyValues(attributeColumnIndexes).stream()
                .map(WooCommerceFormat::unescapeText)
                .toList();
        variation.options = String.join(" / ", options);
        // WooCommerce appends the options to a variation's name only if they are few and short.
        String name = variation.name;
        int dashIndex = name == null ? -1 : name.replace('\u2013', '-').indexOf(" - ");
        if (name == null || dashIndex < 0 || !options.stream().allMatch(name.substring(dashIndex)::contains)) {
            variation.title = name;
            variation.name = null;
        }
    }

    /** An empty cell of a variation is parsed as null, so that the value is inherited from the parent. */
    private static CatalogRow parseCommonColumns(CsvRow row, boolean isVariation) {
        CatalogRow product = new CatalogRow(row.rowNumber);
        String name = getInheritableValue(row, CatalogColumn.NAME, isVariation);
        product.name = name == null ? null : unescapeText(name);
        boolean usesShortDescription = row.getNonEmptyValue(CatalogColumn.DESCRIPTION) == null
                && row.getNonEmptyValue(CatalogColumn.SHORT_DESCRIPTION) != null;
        String description = getInheritableValue(
                row, usesShortDescription ? CatalogColumn.SHORT_DESCRIPTION : CatalogColumn.DESCRIPTION, isVariation);
        product.description =
                description == null ? null : HtmlToTextConverter.convertToText(unescapeLineBreaks(description));
        product.category = getFirstListItem(getInheritableValue(row, CatalogColumn.CATEGORY, isVariation));
        product.imageUrl = getFirstListItem(getInheritableValue(row, CatalogColumn.IMAGE, isVariation));
        product.published = row.parsePublished();
        product.featured = isVariation ? null : row.parseBoolean(CatalogColumn.FEATURED);
        product.visibility = row.parseVisibility();
        if (row.getNonEmptyValue(CatalogColumn.ID) != null) {
            product.sourceId = row.getNormalizedValue(CatalogColumn.ID);
        }
        readTax(row, product);
        return product;
    }

    /** WooCommerce exports the standard rate as an empty class. A variation with the class "parent" inherits. */
    private static void readTax(CsvRow row, CatalogRow product) {
        Boolean taxable = row.parseBoolean(CatalogColumn.TAXABLE);
        String taxClass = row.getNormalizedValue(CatalogColumn.TAX_CLASS);
        if (taxClass.equals("parent")) {
            product.taxable = Boolean.FALSE.equals(taxable) ? false : null;
        } else if (taxClass.startsWith("zero")) {
            product.taxable = false;
            product.taxClass = "";
        } else {
            product.taxable = taxable;
            product.taxClass = taxClass.isEmpty() && row.hasColumn(CatalogColumn.TAX_CLASS) ? "" : row.parseTaxClass();
        }
    }

    private static @Nullable String getInheritableValue(CsvRow row, CatalogColumn column, boolean isVariation) {
        return isVariation ? row.getNonEmptyValue(column) : row.getValueOrNull(column);
    }

    /** The exporter escapes a line break as \n, and a literal \n as \\n. */
    private static String unescapeLineBreaks(String description) {
        return description.replace("\\\\n", "\0").replace("\\n", "\n").replace("\0", "\\n");
    }

    private static @Nullable String getFirstListItem(@Nullable String list) {
        return list == null
                ? null
                : CellEscaper.trimWhitespace(unescapeText(LIST_SEPARATOR.split(list, 2)[0]));
    }

    private static String unescapeText(String text) {
        return Parser.unescapeEntities(text.replace("\\,", ","), true);
    }

    private static boolean isStockUnmanaged(CsvRow row) {
        return Boolean.FALSE.equals(row.parseBoolean(CatalogColumn.MANAGE_STOCK));
    }

    private void readStock(CsvRow row, CatalogRow product) {
        String status = row.getNormalizedValue(CatalogColumn.IN_STOCK);
        product.backorder = status.endsWith("backorder") ? Boolean.TRUE : row.parseBoolean(CatalogColumn.BACKORDER);
        if (row.getNormalizedValue(CatalogColumn.STOCK).equals("parent")) {
            warnings.add(
                    row.rowNumber,
                    row.header.getLabel(CatalogColumn.STOCK),
                    "Variants cannot share their parent's stock, so a new variant is created with stock 0; set its stock");
            product.tracked = true;
            return;
        }
        if (isStockUnmanaged(row)) {
            product.tracked = false;
        } else {
            row.readQuantity(product);
        }
        if (product.available == null
                && List.of("0", "false", "no", "outofstock").contains(status)) {
            product.tracked = true;
            product.available = 0L;
            product.backorder = false;
        }
        product.isUntrackedAtSource = product.tracked == null && !status.isEmpty();
    }
}
