package dev.storefront.api.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.CapturedLog;
import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import dev.storefront.api.cli.StorefrontCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShopSettingsTest {
    private static final String EURO_SETTINGS = "CURRENCY=EUR TAX_RATES=DE=19,FR=20 DEFAULT_REGION=DE";
    private static final String MUG_ORDER = "{\"items\":[{\"sku\":\"MUG\",\"qty\":1}],\"email\":\"ada@example.com\"}";

    @AutoClose
    private final TestShop shop = TestShop.empty();

    @Test
    void startsWithStoredSettingsAndSharesReplacedOnes() {
        runCommand(EURO_SETTINGS, "configure");
        insertMug();
        TestInstance first = shop.start();
        assertThat(first.get("/shop").body()).isEqualTo("""
                {"currency":"EUR","prices_include_tax":false,"default_region":"DE","regions":["DE","FR"]}""");
        assertThat(getTotal(first.post("/cart/checkout", MUG_ORDER))).isEqualTo(1190);

        try (CapturedLog log = new CapturedLog()) {
            shop.start("CURRENCY", "EUR", "TAX_RATES", "DE=16");

            assertThat(log.getText())
                    .contains("Stored TAX_RATES=DE=16, replacing DE=19,FR=20")
                    .doesNotContain("CURRENCY");
        }
        await().until(() -> getTotal(first.post("/cart/checkout", MUG_ORDER)) == 1160);
    }

    @Test
    void repricesOrderWhenCachedSettingsAreStale() {
        TestInstance api = shop.start();
        insertMug();
        assertThat(getTotal(api.post("/orders", MUG_ORDER, "Idempotency-Key", "1")))
                .isEqualTo(1200);

        // Without the trigger, the instance keeps its cached settings.
        shop.executeSql("alter table shop disable trigger note_change; update shop set tax_rates = 'UK=25'");

        assertThat(getTotal(api.post("/orders", MUG_ORDER, "Idempotency-Key", "2")))
                .isEqualTo(1250);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CURRENCY=CHF TAX_RATES=CH=8.1 DEFAULT_REGION=CH | CHF false
            PRICES_INCLUDE_TAX=true                         | EUR true
            """)
    void changesPriceUnitOfProductsOnlyWithPrintedCommand(String assignments, String expectedSettings) {
        runCommand("CURRENCY=USD PRICES_INCLUDE_TAX=true TAX_RATES=UK=1", "configure");
        runCommand(EURO_SETTINGS + " PRICES_INCLUDE_TAX=false", "configure");
        insertMug();

        assertThat(runCommand(assignments, "configure"))
                .hasLineCount(1)
                .endsWith(": " + assignments + " bin/storefront configure --force\n");
        assertThat(queryPriceUnit()).isEqualTo("EUR false");

        runCommand(assignments, "configure", "--force");
        assertThat(queryPriceUnit()).isEqualTo(expectedSettings);
    }

    @Test
    void rejectsStartWithDifferentCurrencyAndQuotesCommand() {
        runCommand(EURO_SETTINGS, "configure");
        insertMug();

        assertThatThrownBy(() -> shop.start("CURRENCY", "GBP", "TAX_RATES", "DE=1, DE:it's=2"))
                .rootCause()
                .hasMessageEndingWith("CURRENCY=GBP TAX_RATES='DE=1, DE:it'\\''s=2' bin/storefront configure --force");
        assertThat(shop.executeSql("select tax_rates from shop")).isEqualTo("DE=19,FR=20");
    }

    @Test
    void acceptsFirstStatementOfPricesIncludeTaxForExistingProducts() {
        insertMug();

        assertThat(runCommand("PRICES_INCLUDE_TAX=true", "configure")).contains("Stored PRICES_INCLUDE_TAX=true");
        assertThat(queryPriceUnit()).isEqualTo("GBP true");
    }

    @Test
    void hasNoDefaultRatesForEuroShopOfEarlierRelease() {
        TestInstance running = shop.start();
        insertMug();
        shop.executeSql("update shop set currency = 'EUR'");

        assertThatThrownBy(() -> shop.start("CURRENCY", "EUR"))
                .rootCause()
                .hasMessageContainingAll("TAX_RATES is not set", "EUR");
        await().until(() -> running.post("/cart/checkout", MUG_ORDER).status() == 503);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TAX_RATES=UK:reduced-rate=5                               | TAX_RATES
            TAX_RATES=UK=20,UK:=5                                     | TAX_RATES
            TAX_RATES=UK=20,UK:standard=5                             | TAX_RATES
            TAX_RATES=UK=100.5                                        | TAX_RATES
            TAX_RATES=DE=19                                           | DEFAULT_REGION
            CURRENCY=EUR                                              | TAX_RATES
            TIME_ZONE=UTC+1                                           | TIME_ZONE
            PRICES_INCLUDE_TAX=perhaps                                | PRICES_INCLUDE_TAX
            PRICES_INCLUDE_TAX=true UPSTREAM_URL=http://127.0.0.1:1   | PRICES_INCLUDE_TAX
            """)
    void storesNothingForInvalidSettings(String assignments, String expectedVariable) {
        assertThat(runCommand(assignments, "configure")).hasLineCount(1).startsWith(expectedVariable);
        assertThat(shop.executeSql("select concat(currency, tax_rates, time_zone, prices_include_tax) from shop"))
                .isEmpty();
    }

    @Test
    void storesSettingsOfImportOnlyWhenItCommits(@TempDir Path directory) throws IOException {
        String file = Files.writeString(directory.resolve("a.csv"), "sku,name,price\nMUG,Mug,10")
                .toString();
        String assignments = EURO_SETTINGS + " TIME_ZONE=Europe/Berlin";

        assertThat(runCommand(assignments, "import", "--dry-run", file)).doesNotContain("Stored");
        assertThat(shop.executeSql("select currency from shop")).isNull();

        assertThat(runCommand(assignments, "import", file)).contains("Stored TIME_ZONE=Europe/Berlin");
        assertThat(shop.executeSql("select currency || ' ' || time_zone from shop"))
                .isEqualTo("EUR Europe/Berlin");
    }

    @Test
    void doesNotWaitForImportWhenSettingsAreUnchanged() throws SQLException {
        runCommand(EURO_SETTINGS, "configure");
        try (var importer = shop.connect();
                var statement = importer.createStatement()) {
            importer.setAutoCommit(false);
            statement.execute("select from shop for update");

            assertThat(runCommand(EURO_SETTINGS, "configure")).isEqualTo("No setting changed\n");
        }
    }

    @Test
    void readsDemoSettingsFromEnvironmentOnly() throws Exception {
        try (TestShop demo = TestShop.demo(1)) {
            assertThat(demo.start("CURRENCY", "EUR", "UPSTREAM_URL", "")
                            .get("/shop")
                            .body())
                    .isEqualTo("""
                    {"currency":"EUR","prices_include_tax":false,"default_region":"UK","regions":["DE","IE","UK"]}""");
            assertThat(demo.executeSql("select currency from shop")).isNull();
            assertThatThrownBy(() -> demo.start("PRICES_INCLUDE_TAX", "true"))
                    .rootCause()
                    .hasMessageContaining("UPSTREAM_URL");
        }
    }

    /** Returns everything that the command printed. {@code assignments} are separated by spaces. */
    private String runCommand(String assignments, String... arguments) {
        Map<String, String> variables = new HashMap<>(Map.of("DATABASE_URL", shop.databaseUrl()));
        for (String assignment : assignments.split(" ", -1)) {
            String[] nameAndValue = assignment.split("=", 2);
            variables.put(nameAndValue[0], nameAndValue[1]);
        }
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        StorefrontCommand.createCommandLine(variables)
                .setOut(writer)
                .setErr(writer)
                .execute(arguments);
        return output.toString();
    }

    private void insertMug() {
        shop.executeSql("insert into products (sku, name, price_cents) values ('MUG', 'Mug', 1000)");
    }

    private String queryPriceUnit() {
        return shop.executeSql("select currency || ' ' || prices_include_tax from shop");
    }

    private static long getTotal(TestResponse response) {
        return response.parseJson().required("total_cents").asLong();
    }
}
