package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.exportCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.readFixture;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShopExportsTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @Test
    void inheritsShopifyProductFieldsAndAssignsSkuToEachVariant() {
        TestResponse response = uploadCatalog(readFixture("shopify"));

        assertThat(getImportCounts(response)).isEqualTo("5 0 0");
        assertThat(queryCatalog(
                                "sku, name, category, current_price_cents, published, taxable, available, backorder, image_url")
                        .replaceAll("-[0-9a-f]{8}", "-suffix"))
                .isEqualTo("""
                        SMOCK S|Fisher's Smock - Navy / S|Coats|8900|t|t|4|f|https://img.example/smock.jpg
                        00417|Fisher's Smock - Navy / M|Coats|8900|t|f|0|f|https://img.example/smock.jpg
                        smock-écru-m|Fisher's Smock - Écru / M|Coats|129950|t|t|0|t|https://img.example/ecru.jpg
                        SMOCK S-suffix|Enamel Mug|Kitchen|1250|t|t
                        LANTERN|Storm Lantern|Kitchen|3000|f|t|3|f
                        """);
        assertThat(CatalogApiFixture.SHOP.executeSql("select description from products where sku = '00417'"))
                .isEqualTo("Waxed & warm.\nTwo pockets");
        assertThat(getDiagnostics(response, "warnings"))
                .singleElement()
                .asString()
                .startsWith("6|Variant SKU|Another variant");
    }

    @Test
    void treatsCurrentAndLegacyShopifyHeadersAlike() {
        importCatalog(readFixture("shopify"));
        String current = "URL handle,Title,Description,Vendor,Type,Published on online store,Option1 name,"
                + "Option1 value,Option2 name,Option2 value,SKU,Inventory tracker,Inventory quantity,"
                + "Continue selling when out of stock,Price,Compare-at price,Charge tax,Product image URL,"
                + "Variant image URL,Status";
        String expected = exportCatalog();
        CatalogApiFixture.resetCatalog();

        importCatalog(readFixture("shopify").replaceFirst(".*", current));

        assertThat(exportCatalog()).isEqualTo(expected);
    }

    @Test
    void importsWooCommerceProductsAndReportsSkippedRows() {
        TestResponse response = uploadCatalog(readFixture("woocommerce"));

        assertThat(queryCatalog(
                        "sku, handle, name, replace(description, E'\\n', '~'), category, current_price_cents, published,"
                                + " featured, taxable, available, backorder, image_url"))
                .isEqualTo("""
                        apron-red|apron|Apron - Red|Linen.~One size.|Home > Kitchen|1800|t|t|f|5|f|https://img.example/a.jpg
                        apron-blue|apron|Apron - Blue|Linen.~One size.|Home > Kitchen|2000|t|t|f|0|f|https://img.example/a.jpg
                        class|class|Salt & Smoke Class|An evening|Events|4550|f|f|t
                        jam|jam|Jam||Food|400|t|f|f|-3|t
                        """);
        assertThat(getDiagnostics(response, "warnings"))
                .containsExactly(
                        "7|Type|\"set\" is skipped: grouped and external products are not supported",
                        "8|Type|\"book\" is skipped: grouped and external products are not supported",
                        "9|Regular price|\"soon\" is skipped: it has no price");
    }

    @Test
    void acceptsIdsAndFlagsWithDecimalPoint() {
        importCatalog("""
                ID,Type,SKU,Name,Tax status,In stock?,Regular price,Parent,Attribute 1 value(s)
                11.0,variable,,Apron,none,1.0,,,Blue
                13.0,variation,blue,Apron,,0.00,20.0,id:11,Blue
                """);

        assertThat(queryCatalog("sku, handle, name, taxable, available"))
                .isEqualTo("blue|product-11|Apron - Blue|f|0\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shopify", "woocommerce", "plain"})
    void changesNothingOnReimportWithReversedRows(String name) {
        String created = getImportCounts(uploadCatalog(readFixture(name))).substring(0, 1);
        String before = exportCatalog();
        List<String> rows =
                new ArrayList<>(readFixture(name).replace(">\n<", "><").lines().toList());
        Collections.reverse(rows.subList(1, rows.size()));

        assertThat(getImportCounts(uploadCatalog(String.join("\n", rows)))).isEqualTo("0 0 " + created);
        assertThat(getImportCounts(uploadCatalog(before))).isEqualTo("0 0 " + created);
        assertThat(exportCatalog()).isEqualTo(before);
    }

    @Test
    void preservesOptionOrderWhenColumnsAreReordered() {
        importCatalog("Option2 Value,Option1 Value,Handle,Title,Variant Price\nS,Navy,tee,Tee,1");

        assertThat(queryCatalog("sku, name")).isEqualTo("tee-navy-s|Tee - Navy / S\n");
    }

    @Test
    void acceptsReformattedSaleDateWhenAllInterpretationsAgree() {
        importCatalog("""
                SKU,Name,Regular price,Sale price,Date sale price starts,Date sale price ends
                OVER,Jam,2,1,,01/02/2001 23:59
                ON,Jam,2,1,1.2.2001,2/13/2999 11:59:59 PM
                LATER,Jam,2,1,2999-02-01,""");

        assertThat(queryCatalog("sku, current_price_cents")).isEqualTo("OVER|200\nON|100\nLATER|200\n");
    }

    @Test
    void matchesVariantsByHandleAndOptionsWhenSkusAreSwapped() {
        String header = "Handle,Title,Option1 Value,Variant SKU,Variant Price\n";
        importCatalog(header + "tee,Tee,S,A,1\ntee,,M,B,2\n");

        assertThat(getImportCounts(uploadCatalog(header + "tee,Tee,S,B,1\ntee,,M,A,2\n")))
                .isEqualTo("0 2 0");
        assertThat(queryCatalog("sku, name")).isEqualTo("B|Tee - S\nA|Tee - M\n");
    }

    @Test
    void doesNotReassignExistingSkuToAnotherProduct() {
        String header = "Handle,Title,Variant SKU,Variant Price\n";
        importCatalog(header + "tee,Tee,A,1\n");

        assertThat(getImportCounts(uploadCatalog(header + "cap,Cap,A,2\n"))).isEqualTo("1 0 0");
        assertThat(getImportCounts(uploadCatalog(header + "cap,Cap,A,2\n"))).isEqualTo("0 0 1");
        assertThat(queryCatalog("sku, name")).matches("A\\|Tee\nA-[0-9a-f]{8}\\|Cap\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Handle,Option1 Value,Option2 Value,Variant Price\nsmock,Navy,M,7",
                "Handle,Title,Variant SKU,Variant Price\nsmock,Fisher's Smock,00417,7",
                "SKU,Regular price\n00417,7",
                "sku,price\n00417,7"
            })
    void preservesFieldWhoseColumnIsAbsent(String file) {
        importCatalog(readFixture("shopify"));
        String before = exportCatalog();

        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("0 1 0");
        assertThat(exportCatalog()).isEqualTo(before.replace("Navy / M\",89.00", "Navy / M\",7.00"));
    }
}
