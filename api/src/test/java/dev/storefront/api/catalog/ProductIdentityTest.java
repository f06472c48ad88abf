package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProductIdentityTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    private static final String WOOCOMMERCE =
            "ID,Type,SKU,Name,Description,Stock,Regular price,Parent,Attribute 1 value(s)\n";
    private static final String VARIABLE_CAP = WOOCOMMERCE + """
            20,variable,CAP,Cap,Wool,,,,"S, L"
            21,variation,CAP-S,Cap - S,,3,18,CAP,S
            22,variation,CAP-L,Cap - L,,4,19,CAP,L
            """;

    @ParameterizedTest
    @ValueSource(strings = {"Cap", "Hat"})
    void wooCommerceIdIdentifiesProductAcrossSkuChange(String name) {
        importCatalog(VARIABLE_CAP);
        SHOP.executeSql("update stock set available = available - 1");
        String before = queryCatalog("id, sku, available");

        importCatalog(VARIABLE_CAP.replace("CAP", "HAT").replace("Cap", name));

        assertThat(queryCatalog("id, sku, available")).isEqualTo(before.replace("CAP", "HAT"));
    }

    @ParameterizedTest
    @CsvSource({"CAP,PAN", "'',''"})
    void idFromAnotherShopCreatesAnotherProduct(String sku, String otherSku) {
        String file = WOOCOMMERCE + "20,simple," + sku + ",Cap,Wool,3,18,,";
        String otherFile = WOOCOMMERCE + "20,simple," + otherSku + ",Pan,Iron,5,40,,";
        importCatalog(file);

        assertThat(getImportCounts(uploadCatalog(otherFile))).isEqualTo("1 0 0");
        assertThat(getImportCounts(uploadCatalog(otherFile))).isEqualTo("0 0 1");
        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("0 0 1");
        assertThat(queryCatalog("name, price_cents")).isEqualTo("Cap|1800\nPan|4000\n");
    }

    @Test
    void productWithoutSkuCanBeRenamedAndThenGivenSku() {
        importCatalog(WOOCOMMERCE + "20,simple,,Cap,,3,18,,");
        importCatalog(WOOCOMMERCE + "20,simple,,Hat,,3,18,,");
        importCatalog(WOOCOMMERCE + "20,simple,HAT,Hat,,3,18,,");

        assertThat(queryCatalog("sku, name")).isEqualTo("HAT|Hat\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAP", "OLD-SKU", ""})
    void unpublishesSimpleProductThatBecomesVariable(String sku) {
        importCatalog(WOOCOMMERCE + "20,simple," + sku + ",Cap,Wool,3,18,,");

        assertThat(getDiagnostics(uploadCatalog(VARIABLE_CAP), "warnings"))
                .singleElement()
                .asString()
                .startsWith("2|")
                .contains("between simple and variable");
        assertThat(queryCatalog("name, published")).isEqualTo("Cap|f\nCap - S|t\nCap - L|t\n");
        assertThat(getImportCounts(uploadCatalog(VARIABLE_CAP))).isEqualTo("0 0 2");
    }

    @Test
    void unpublishesVariationsOfProductThatBecomesSimple() {
        importCatalog(VARIABLE_CAP);

        importCatalog(WOOCOMMERCE + "20,simple,CAP,Cap,Wool,3,18,,");

        assertThat(queryCatalog("sku, published")).isEqualTo("CAP-S|f\nCAP-L|f\nCAP|t\n");
    }

    @Test
    void publishedVariantTakesDuplicateSkuFromArchivedOne() {
        String header = "Handle,Title,Variant SKU,Variant Price,Status\n";
        String file = header + "old-hoe,Old hoe,HOE,7,archived\nhoe,Hoe,HOE,9,unlisted";
        importCatalog(header + "old-hoe,Old hoe,HOE,7,active");

        importCatalog(file);

        assertThat(queryCatalog("sku, published, visibility"))
                .matches("HOE-[0-9a-f]{8}\\|f\\|visible\nHOE\\|t\\|hidden\n");
        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("0 0 2");
    }

    @Test
    void nameIdentifiesRowWithoutSku() {
        importCatalog("name,price\nLemon curd,3.20\nLime curd,3.40");
        assertThat(queryCatalog("sku")).isEqualTo("lemon-curd\nlime-curd\n");

        importCatalog("sku,name,price\nLEMON,Lemon curd,3.20");
        importCatalog("name,price\nLime curd,4\nLemon curd,5");

        assertThat(queryCatalog("sku, price_cents")).isEqualTo("LEMON|500\nlime-curd|400\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A,B", "A; B", "A|B"})
    void rejectsSkuListUnlessMarkedAsTextOrAlreadyStored(String sku) {
        String file = "sku,name,price\n\"" + sku + "\",Mug,1";
        assertThat(getDiagnostics(uploadCatalog(file), "errors"))
                .singleElement()
                .asString()
                .contains("is a list of SKUs");

        importCatalog(file.replace("\n\"", "\n\"'"));

        assertThat(queryCatalog("sku")).isEqualTo(sku + "\n");
        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("0 0 1");
    }
}
