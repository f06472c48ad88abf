package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.readFixture;
import static dev.storefront.api.catalog.CatalogApiFixture.runCommand;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import dev.storefront.api.catalog.CatalogApiFixture.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the shop's tax settings and time zone affect an import. */
class ImportSettingsTest {
    private static final String TAX_CLASS_FILE = """
            Type,SKU,Name,Tax status,Tax class,Regular price
            simple,SEAT,Car seat,taxable,reduced-rate,105.00
            simple,MAT,Car mat,taxable,,9.99
            simple,MAP,Atlas,taxable,zero-rate,7.99
            """;

    @AutoClose
    private final TestShop shop = TestShop.empty();

    private final Map<String, String> variables = new HashMap<>(Map.of("DATABASE_URL", shop.databaseUrl()));

    @Test
    void routeRejectsFirstExportUntilTaxInclusionIsStated() {
        TestInstance api = shop.start();
        for (String fixture : new String[] {"shopify", "woocommerce"}) {
            TestResponse response = uploadFile(api, readFixture(fixture));
            assertThat(response.getStatusAndCode()).isEqualTo("409 wrong_state");
            assertThat(response.parseJson().get("detail").asString())
                    .endsWith(": PRICES_INCLUDE_TAX=true bin/storefront configure");
        }

        variables.put("PRICES_INCLUDE_TAX", "true");
        assertThat(runCommand(variables, "configure").exitCode()).isZero();

        assertThat(getImportCounts(uploadFile(api, readFixture("shopify")))).isEqualTo("5 0 0");
    }

    @Test
    void shopWithProductsAcceptsExportWithoutTaxInclusion() {
        TestInstance api = shop.start();

        assertThat(getImportCounts(uploadFile(api, readFixture("plain")))).isEqualTo("2 0 0");
        assertThat(getImportCounts(uploadFile(api, readFixture("shopify")))).isEqualTo("5 0 0");
    }

    @Test
    void commandRepeatsItsInvocationWithTaxInclusion(@TempDir Path directory) throws IOException {
        String file = Files.writeString(directory.resolve("my shop.csv"), TAX_CLASS_FILE)
                .toString();
        variables.put("TIME_ZONE", "Europe/London");

        CommandResult result = runCommand(variables, "import", "--dry-run", file);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.output())
                .endsWith(": PRICES_INCLUDE_TAX=true TIME_ZONE=Europe/London bin/storefront import --dry-run '" + file
                        + "'");

        variables.putAll(Map.of("CATALOG", "my shop.csv", "DATA_DIR", "shop"));
        assertThat(runCommand(variables, "import", "--once", file).output())
                .endsWith(
                        ": make run PRICES_INCLUDE_TAX=true TIME_ZONE=Europe/London CATALOG='my shop.csv' DATA_DIR=shop");

        variables.put("PRICES_INCLUDE_TAX", "true");
        assertThat(runCommand(variables, "import", "--once", file).output()).contains("3 created");
    }

    @Test
    void chargesImportedTaxClassesAndWarnsAboutRegionWithoutRate() {
        TestInstance api = shop.start("PRICES_INCLUDE_TAX", "true", "TAX_RATES", "UK=20,UK:reduced-rate=5,DE=19");

        assertThat(getDiagnostics(uploadFile(api, TAX_CLASS_FILE), "warnings"))
                .singleElement()
                .asString()
                .startsWith("2|Tax class|")
                .contains("no rate in DE,", "DE:reduced-rate=PERCENT to TAX_RATES");
        assertThat(api.post("/cart/checkout", """
                {"items":[{"sku":"SEAT","qty":1},{"sku":"MAT","qty":1},{"sku":"MAP","qty":1}]}""").body()).contains("\"tax_cents\":667", "\"total_cents\":12298");
    }

    @Test
    void saleDatesAreInShopTimeZone() {
        TestInstance api = shop.start("PRICES_INCLUDE_TAX", "true", "TIME_ZONE", "Europe/Paris");

        uploadFile(api, """
                SKU,Name,Regular price,Sale price,Date sale price starts,Date sale price ends
                A,Mug,10,8,2030-01-01 0:00:00,2030-07-31 23:59:59""");

        assertThat(api.sendAsAdmin("GET", "/admin/catalog/export", "").body())
                .contains("8.00,\"2029-12-31T23:00:00Z\",\"2030-07-31T21:59:59Z\"");
    }

    private static TestResponse uploadFile(TestInstance api, String file) {
        return api.sendAsAdmin("POST", "/admin/catalog/import", file);
    }
}
