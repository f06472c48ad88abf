package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which product a row changes, when its SKU, handle or options are not all known. */
class MatchingTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    private static final String SHOPIFY =
            "Handle,Title,Option1 Value,Variant SKU,Variant Price,Variant Inventory Qty\n";

    @Test
    void createsDifferentProductUnderExistingHandle() {
        importCatalog("sku,name,price,handle\nA,Mug,1,mugs");

        assertThat(getImportCounts(uploadCatalog("sku,name,price,handle\nB,Cup,2,mugs")))
                .isEqualTo("1 0 0");
        assertThat(queryCatalog("sku, name")).isEqualTo("A|Mug\nB|Cup\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku,name,price,handle\nB,Mug,1,mugs", "sku,handle\nB,mugs"})
    void changesSkuOfOnlyProductUnderHandle(String file) {
        importCatalog("sku,name,price,handle\nA,Mug,1,mugs");

        TestResponse response = uploadCatalog(file);

        assertThat(getDiagnostics(response, "warnings"))
                .singleElement()
                .asString()
                .contains("changes from \"A\" to \"B\"");
        assertThat(queryCatalog("sku, name")).isEqualTo("B|Mug\n");
    }

    @Test
    void preservesVariantAndStockWhenOptionIsRenamed() {
        importCatalog(SHOPIFY + "tee,Tee,Navy,A,10,5");

        assertThat(getImportCounts(uploadCatalog(SHOPIFY + "tee,Tee,Navy Blue,A,12,5")))
                .isEqualTo("0 1 0");
        assertThat(queryCatalog("sku, name, price_cents, available")).isEqualTo("A|Tee - Navy Blue|1200|5\n");
    }

    @Test
    void preservesSuffixedSkuWhenOptionIsRenamed() {
        importCatalog(SHOPIFY + "tee,Tee,S,A,10,5\ntee,,M,A,10,6");
        String before = queryCatalog("sku, available");
        String renamed = SHOPIFY + "tee,,Medium,A,10,6\ntee,Tee,S,A,10,5";

        assertThat(getImportCounts(uploadCatalog(renamed))).isEqualTo("0 1 1");
        assertThat(getImportCounts(uploadCatalog(renamed))).isEqualTo("0 0 2");
        assertThat(queryCatalog("sku, available")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A", "B"})
    void doesNotRenameVariantStillInFile(String navySku) {
        importCatalog(SHOPIFY + "tee,Tee,Navy,A,10,5");

        assertThat(getImportCounts(uploadCatalog(SHOPIFY + "tee,Tee,Red,A,12,1\ntee,,Navy," + navySku + ",10,5")))
                .startsWith("1 ");
        assertThat(queryCatalog("name, available")).isEqualTo("Tee - Navy|5\nTee - Red|1\n");
    }

    @Test
    void doesNotRenameVariantsSharingSku() {
        importCatalog(SHOPIFY + "tee,Tee,S,A,10,5\ntee,,M,A,10,6");

        assertThat(getImportCounts(uploadCatalog(SHOPIFY + "tee,Tee,L,A,10,7"))).isEqualTo("1 0 0");
    }
}
