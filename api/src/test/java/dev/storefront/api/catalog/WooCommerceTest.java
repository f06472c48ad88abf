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

/** WooCommerce features that have no equivalent in this catalog. */
class WooCommerceTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    private static final String HEADER =
            "Type,SKU,Name,Published,In stock?,Stock,Backorders allowed?,Regular price,Parent,Attribute 1 value(s)\n";

    @Test
    void assignsZeroStockToVariationsSharingParentStock() {
        String file = HEADER + """
                variation,red,Tee - Red,1,1,,1,9,tee,Red
                variable,tee,Tee,1,1,5,0,,,
                variation,blue,Tee - Blue,1,1,2,0,9,tee,Blue
                variation,pink,Tee - Pink,1,1,parent,0,9,tee,Pink
                variable,cap,Cap,1,1,,0,,,
                variation,grey,Cap - Grey,1,1,,0,9,cap,Grey
                """;

        TestResponse response = uploadCatalog(file);

        assertThat(queryCatalog("sku, available, backorder")).isEqualTo("red|0|f\nblue|2|f\npink|0|f\ngrey\n");
        assertThat(getDiagnostics(response, "warnings"))
                .hasSize(2)
                .allMatch(diagnostic -> diagnostic.matches("[25]\\|Stock\\|Variants cannot share.*"));

        assertThat(getImportCounts(uploadCatalog("sku,stock\nred,3".getBytes(UTF_8), "stock=overwrite")))
                .isEqualTo("0 1 0");
        assertThat(getImportCounts(uploadCatalog(file.getBytes(UTF_8), "stock=overwrite")))
                .isEqualTo("0 0 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"simple,jam,New,1,1,,0,,,", "simple,jam,New,-1,1,,0,,,", "external,jam,New,1,1,,0,5,,"})
    void unpublishesSkippedProductAndCreatesNone(String row) {
        importCatalog(HEADER + "simple,jam,Jam,1,1,7,0,4,,");
        byte[] file = (HEADER + row + "\nsimple,soon,Soon,1,1,,0,,,").getBytes(UTF_8);

        TestResponse response = uploadCatalog(file, "stock=overwrite");

        assertThat(getImportCounts(response)).isEqualTo("0 1 0");
        assertThat(getDiagnostics(response, "warnings"))
                .anyMatch(diagnostic -> diagnostic.matches("2\\|Published\\|.*unpublished.*"));
        assertThat(queryCatalog("sku, name, price_cents, published, available")).isEqualTo("jam|Jam|400|f|7\n");
        assertThat(getImportCounts(uploadCatalog(file, "stock=overwrite"))).isEqualTo("0 0 1");
    }

    @Test
    void unpublishesVariationWithoutSkuWhenPriceIsRemoved() {
        String parentAndRedRows = HEADER + "variable,tee,Tee,1,1,,0,,,\nvariation,,Tee,1,1,,0,9,tee,Red\n";
        importCatalog(parentAndRedRows + "variation,,Tee,1,1,,0,9,tee,Blue");

        importCatalog(parentAndRedRows + "variation,,Tee,1,1,,0,,tee,Blue");

        assertThat(queryCatalog("name, published")).isEqualTo("Tee - Red|t\nTee - Blue|f\n");
    }

    @Test
    void keepsPricedVariationPublishedDespiteUnpricedDuplicate() {
        importCatalog(HEADER + "variation,,Tee,1,1,,0,,tee,Red\nvariation,,Tee,1,1,,0,9,tee,Red");

        assertThat(queryCatalog("sku, published")).isEqualTo("tee-red|t\n");
    }
}
