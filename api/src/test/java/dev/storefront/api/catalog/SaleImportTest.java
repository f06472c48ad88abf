package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.exportCatalog;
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

class SaleImportTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @Test
    void restoresRegularPriceWhenSalePriceIsCleared() {
        importCatalog("sku,name,price\nA,Coat,78");

        importCatalog("sku,sale_price\nA,50");
        assertThat(queryCatalog("price_cents, current_price_cents")).isEqualTo("7800|5000\n");

        importCatalog("sku,sale_price\nA,");
        assertThat(queryCatalog("price_cents, current_price_cents")).isEqualTo("7800|7800\n");
    }

    @Test
    void exportsSalesTaxClassesAndVisibilityWithoutLoss() {
        String columns = "sku, price_cents, sale_price_cents, current_price_cents, sale_starts_at at time zone 'UTC',"
                + " sale_ends_at at time zone 'UTC', tax_class, visibility";
        String expected = """
                A|1000|800|1000|2999-01-01 00:00:00|2999-02-01 00:00:00|reduced-rate|catalog
                B|1000|0|0|2001-01-01 07:30:00.000001||hidden
                C|1000|1000||visible
                """;
        importCatalog("""
                sku,name,price,sale_price,sale_starts_at,sale_ends_at,tax_class,visibility
                A,Seat,10,8,2999-01-01,2999-01-31,reduced-rate,catalog
                B,Mat,10,free,2001-01-01T09:30:00.000001+02:00,,standard,Hidden
                C,Map,10,,,,,
                """);
        assertThat(queryCatalog(columns)).isEqualTo(expected);
        String export = exportCatalog();
        assertThat(getImportCounts(uploadCatalog(export))).isEqualTo("0 0 3");

        CatalogApiFixture.resetCatalog();
        importCatalog(export);
        assertThat(queryCatalog(columns)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"01/02/2999,is ambiguous", "2030-02-30,is not a date", "soon,is not a date"})
    void rejectsInvalidSaleDate(String date, String expectedError) {
        assertThat(getDiagnostics(uploadCatalog("sku,name,price,sale_price,sale_ends_at\nA,Mug,2,1," + date), "errors"))
                .singleElement()
                .asString()
                .startsWith("2|sale_ends_at|")
                .contains(expectedError);
    }

    @Test
    void datedSaleOfNewProductRequiresRegularPrice() {
        assertThat(getDiagnostics(
                        uploadCatalog("sku,name,price,sale_price,sale_starts_at\nA,Mug,,8,2999-01-01"), "errors"))
                .containsExactly("2|price|A new product requires a price");
    }

    @Test
    void warnsWhenStoredDatesPreventNewSale() {
        importCatalog("sku,name,price,sale_price,sale_ends_at\nA,Mug,10,8,2001-01-01");

        assertThat(getDiagnostics(uploadCatalog("sku,sale_price\nA,7"), "warnings"))
                .singleElement()
                .asString()
                .contains("dates are in the past");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            Variant Price,Variant Compare At Price > 8,12 > 1200|800
            Variant Price,Variant Compare At Price > 9,   > 900|900
            Variant Price,Variant Compare At Price > 9,0  > 900|900
            Variant Price                          > 9    > 1200|900
            Variant Price                          > 15   > 1500|1500
            """)
    void chargesShopifyPriceAndStoresCompareAtPriceAsRegular(String header, String cells, String expectedPrices) {
        importCatalog("Handle,Title,Variant Price,Variant Compare At Price\nmug,Mug,7,12");

        importCatalog("Handle," + header + "\nmug," + cells);

        assertThat(queryCatalog("price_cents, current_price_cents")).isEqualTo(expectedPrices + "\n");
    }

    @Test
    void variationsInheritVisibilityAndParentTaxClass() {
        importCatalog("""
                Type,SKU,Name,Published,Visibility in catalog,Tax status,Tax class,Regular price,Parent,Attribute 1 value(s)
                variable,seat,Seat,1,search,taxable,reduced-rate,,,
                variation,red,Seat,1,visible,taxable,parent,9,seat,Red
                variation,blue,Seat,1,visible,taxable,,9,seat,Blue
                simple,map,Map,2,hidden,taxable,zero-rate,9,,
                """);

        assertThat(queryCatalog("sku, published, visibility, taxable, tax_class"))
                .isEqualTo("red|t|search|t|reduced-rate\nblue|t|search|t|\nmap|f|hidden|f|\n");
    }
}
