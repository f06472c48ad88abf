package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StockImportTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,stock,backorder,published,taxable,tax_class,visibility,popularity\nA,,,,,,,",
                "Type,SKU,Regular price,In stock?,Stock,Backorders allowed?\nsimple,A,1,1,,",
                "Handle,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty\nA,A,,",
                "Handle,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty\nA,A,shopify,",
                "Handle,SKU,Location,Available\nA,A,Shop,"
            })
    void emptyCellLeavesValueUnchanged(String file) {
        importCatalog(
                "sku,handle,name,price,stock,backorder,tax_class,visibility,popularity\nA,A,Mug,1,4,yes,low,hidden,3");

        assertThat(getImportCounts(overwriteStock(file))).isEqualTo("0 0 1");
    }

    @Test
    void warnsWhenRowWithoutQuantityLeavesProductOutOfStock() {
        String header = "Type,SKU,Name,Regular price,In stock?,Stock\n";
        importCatalog(header + "simple,A,Mug,1,0,");

        assertThat(getDiagnostics(overwriteStock(header + "simple,A,Mug,1,1,"), "warnings"))
                .singleElement()
                .asString()
                .contains("remains out of stock", "untracked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
        Handle,Title,Option1 Value,SKU,HS Code,COO,Location,Committed,Available,On hand
        hoe,Renamed,Default Title,HOE-2,,,Shop,1,12,13
        hoe,Renamed,Default Title,HOE-2,,,Barn,0,30,30
        hoe,Renamed,Default Title,HOE-2,,,Barn,0,30,30
        hoe,Renamed,Default Title,HOE-2,,,Van,not stocked,not stocked,not stocked
        rake,Rake,Default Title,RAKE,,,Shop,0,1,1""", """
        Handle,Option1 Value,SKU,Location,Committed (not editable),On hand (current)
        hoe,Default Title,HOE,Shop,1,13
        hoe,Default Title,HOE,Barn,0,30
        rake,Default Title,RAKE,Shop,0,1""", """
        Handle,Title,Option1 Name,Option1 Value,SKU,HS Code,COO,Shop,Barn,Van
        hoe,Hoe,Title,Default Title,HOE,,,12,30,not stocked
        rake,Rake,Title,Default Title,RAKE,,,1,0,0"""})
    void inventoryExportSetsOnlyStockSummedOverLocations(String file) {
        importCatalog(
                "Handle,Title,Option1 Value,Variant SKU,Variant Price,Variant Inventory Qty\nhoe,Hoe,Default Title,HOE,9,5");

        assertThat(getDiagnostics(uploadCatalog(file), "warnings"))
                .anyMatch(warning -> warning.contains("5 in the shop and 42 in the file"));
        TestResponse response = overwriteStock(file);

        assertThat(getDiagnostics(response, "warnings"))
                .singleElement()
                .asString()
                .contains("\"RAKE\" is skipped");
        assertThat(queryCatalog("sku, name, available")).isEqualTo("HOE|Hoe|42\n");
    }

    private static TestResponse overwriteStock(String file) {
        return uploadCatalog(file.getBytes(UTF_8), "stock=overwrite");
    }
}
