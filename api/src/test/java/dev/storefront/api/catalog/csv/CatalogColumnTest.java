package dev.storefront.api.catalog.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Column ids and headers are a published format, so each is asserted as a literal. */
class CatalogColumnTest {
    @Test
    void exportsReleasedHeader() {
        assertThat(CatalogWriter.HEADER)
                .isEqualTo("sku,name,price,handle,options,description,category,image_url,published,featured,taxable,"
                        + "popularity,stock,backorder,sale_price,sale_starts_at,sale_ends_at,tax_class,visibility\r\n");
    }

    @Test
    void acceptsReleasedHeadersUnderReleasedIds() {
        assertThat(Arrays.stream(CatalogColumn.values())
                        .map(column -> column.id + ": " + String.join(" ", column.headerKeys)))
                .containsExactlyElementsOf("""
                        sku: sku variantsku
                        handle: handle urlhandle
                        options: options
                        name: name title productname posttitle
                        description: description bodyhtml postcontent
                        category: category categories productcategory taxproductcat
                        price: variantprice price
                        regular_price: regularprice
                        price_cents: pricecents
                        sale_price: saleprice
                        sale_starts: salestartsat datesalepricestarts salepricedatesfrom
                        sale_ends: saleendsat datesalepriceends salepricedatesto
                        tax_class: taxclass
                        visibility: visibility visibilityincatalog
                        image: imageurl imagesrc productimageurl images image
                        published: published publishedononlinestore
                        featured: featured isfeatured
                        taxable: taxable varianttaxable chargetax taxstatus
                        popularity: popularity
                        stock: stock variantinventoryqty inventoryquantity quantity qty
                        backorder: backorder backorders backordersallowed variantinventorypolicy inventorypolicy continuesellingwhenoutofstock
                        type: type producttype customproducttype taxproducttype
                        status: status poststatus
                        tracker: variantinventorytracker inventorytracker
                        variant_image: variantimage variantimageurl
                        compare_at_price: variantcompareatprice compareatprice
                        location: location
                        id: id
                        parent: parent parentsku
                        short_description: shortdescription postexcerpt
                        in_stock: instock stockstatus
                        manage_stock: managestock
                        """.lines().toList());
    }
}
