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

/** Column interpretation, and warnings for columns that are not imported. */
class ColumnsTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @Test
    void doesNotDetectShopifyFromHandleAndTitle() {
        TestResponse response =
                uploadCatalog("sku,handle,title,price,sale_price,options,featured\nA,tee,Tee,10,8,Navy,yes");

        assertThat(getDiagnostics(response, "warnings")).isEmpty();
        assertThat(queryCatalog("name, current_price_cents, options, featured")).isEqualTo("Tee|800|Navy|t\n");
    }

    @Test
    void doesNotDetectWooCommerceFromRegularPriceBesidePrice() {
        TestResponse response = uploadCatalog("sku,name,regular_price,price\nA,Mug,10,8");

        assertThat(getDiagnostics(response, "warnings")).containsExactly("1|regular_price|This column is not imported");
        assertThat(queryCatalog("price_cents")).isEqualTo("800\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Handle,Title,Variant Price,Vendor,popularity\nmug,Mug,1,Quay,5",
                "SKU,Name,Regular price,Visibility in catalog,popularity\nmug,Mug,1,visible,5"
            })
    void warnsAboutColumnThatFormatDoesNotUse(String file) {
        assertThat(getDiagnostics(uploadCatalog(file), "warnings"))
                .containsExactly("1|popularity|This column is not imported");
    }

    @Test
    void appliesOnlyPublicationStatuses() {
        TestResponse response =
                uploadCatalog("sku,name,price,status\nA,Mug,1,In stock\nB,Cup,1,draft\nC,Jug,1,In stock");

        assertThat(queryCatalog("sku, published")).isEqualTo("A|t\nB|f\nC|t\n");
        assertThat(getDiagnostics(response, "warnings"))
                .singleElement()
                .asString()
                .startsWith("2|status|\"In stock\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"price", "regular_price", "Regular price"})
    void rejectsZeroSalePriceAsAmbiguous(String price) {
        TestResponse response = uploadCatalog("sku,name," + price + ",sale_price\nA,Mug,12,0.00\nB,Leaflet,0,0");

        assertThat(getDiagnostics(response, "errors"))
                .singleElement()
                .asString()
                .startsWith("2|sale_price|\"0.00\" is ambiguous");
    }

    @Test
    void treatsZeroWooCommerceSalePriceAsFree() {
        importCatalog("Type,SKU,Name,Regular price,Sale price\nsimple,A,Mug,12,0");

        assertThat(queryCatalog("current_price_cents")).isEqualTo("0\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,Sale price\nA,Mug,12,15",
                "Type,SKU,Name,Regular price,Sale price\nsimple,A,Mug,12,15"
            })
    void ignoresSalePriceAboveRegularPrice(String file) {
        TestResponse response = uploadCatalog(file);

        assertThat(queryCatalog("current_price_cents")).isEqualTo("1200\n");
        assertThat(getDiagnostics(response, "warnings"))
                .singleElement()
                .asString()
                .startsWith("2|Sale price|The sale price is above");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,stock\nA,Mug,12,50,",
                "sku,name,price,stock\nA,Mug,12,50,\nB,Cup,3,99,",
                "sku,name,price,stock\nA,Mug,12,50,\nB,Cup,3.99,7",
                "sku,name,price,stock,\nA,Mug,12,50,,\nB,Cup,3.99,7,",
                "sku,name,price,stock,category\nA,Mug,1.50,1,000,",
                "sku,price,name,category\nA,1,Mug, large,\nB,2,Cup,Kitchen"
            })
    void rejectsExtraEmptyCellWhenValueMayBeSplit(String file) {
        assertThat(getDiagnostics(uploadCatalog(file), "errors"))
                .singleElement()
                .asString()
                .matches("2\\|.*more cells than the header.*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,stock,\nA,Mug,12,50,\nB,Cup,3,,",
                "sku,name,price,stock\nA,Mug,12,50,\nB,Cup,3.00,,",
                "sku;name;price;stock\nA;Mug;12;50;\nB;Cup;3;;",
                "sku,name,price,stock\nA,Mug,12,50\nB,Cup,3"
            })
    void acceptsConsistentTrailingOrOmittedSeparators(String file) {
        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("2 0 0");
        assertThat(queryCatalog("price_cents, available")).isEqualTo("1200|50\n300\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,description,category,image_url,handle,options,stock\nA,Mug,1",
                "Variant SKU,Variant Price,Body (HTML),Type,Image Src,Option1 Value,Variant Inventory Tracker\nA,1",
                "SKU,Name,Regular price,Description,Categories,Images,Stock\nA,Mug,1"
            })
    void preservesFieldWhoseCellIsAbsent(String file) {
        importCatalog(
                "sku,name,price,description,category,image_url,handle,options,stock\nA,Mug,1,Big,Home,/m.png,mug,Red,4");

        assertThat(getImportCounts(uploadCatalog(file.getBytes(UTF_8), "stock=overwrite")))
                .isEqualTo("0 0 1");
    }
}
