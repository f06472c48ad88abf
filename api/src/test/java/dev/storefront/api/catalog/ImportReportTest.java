package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportReportTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @Test
    void dryRunListsPriceChangesAndMissingProducts() {
        importCatalog("sku,name,price\nA,Mug,10\nB,Cup,5\nC,Jug,7");
        SHOP.executeSql("insert into products (sku, name, price_cents) values ('NEVER-IMPORTED', 'Pot', 1)");

        JsonNode report = uploadCatalog("sku,price,sale_price\nA,12,9\nC,7,".getBytes(UTF_8), "dry_run=true")
                .parseJson();

        assertThat(report.get("price_changes")).hasToString("""
                [{"row":2,"sku":"A","old_price_cents":1000,"new_price_cents":1200,"old_sale_price_cents":null,\
                "new_sale_price_cents":900}]""");
        assertThat(report.get("missing_products").findValuesAsString("sku")).containsExactly("B");
        assertThat(queryCatalog("price_cents")).startsWith("1000\n");
    }

    @Test
    void listsAreBounded() {
        importCatalog(createFile(250, 1));

        JsonNode report = uploadCatalog(createFile(120, 2)).parseJson();

        assertThat(report.get("price_changes")).hasSize(100);
        assertThat(report.get("price_changes_omitted").asInt()).isEqualTo(20);
        assertThat(report.get("missing_products")).hasSize(100);
        assertThat(report.get("missing_products_omitted").asInt()).isEqualTo(30);
    }

    private static String createFile(int rowCount, int price) {
        return IntStream.range(0, rowCount)
                .mapToObj(index -> "\nS" + index + ",Mug," + price)
                .collect(Collectors.joining("", "sku,name,price", ""));
    }
}
