package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.readFixture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.api.TestShop;
import dev.storefront.api.cli.StorefrontCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private Path file;

    @BeforeEach
    void resetCatalog(@TempDir Path directory) throws IOException {
        CatalogApiFixture.resetCatalog();
        file = Files.writeString(directory.resolve("products.csv"), readFixture("plain"));
    }

    private String runImport(String currency, String... arguments) {
        return runImport(SHOP, currency, new PrintWriter(output, true, UTF_8), arguments);
    }

    private String runImport(TestShop shop, String currency, String... arguments) {
        return runImport(shop, currency, new PrintWriter(output, true, UTF_8), arguments);
    }

    /** Returns the output, or throws with the exit code and the output. */
    private String runImport(TestShop shop, String currency, PrintWriter writer, String... arguments) {
        output.reset();
        int exitCode = StorefrontCommand.createCommandLine(
                        Map.of("DATABASE_URL", shop.databaseUrl(), "CURRENCY", currency))
                .setOut(writer)
                .setErr(writer)
                .execute(
                        Stream.concat(Stream.of("import"), Stream.of(arguments)).toArray(String[]::new));
        if (exitCode != 0) {
            throw new IllegalStateException(
                    "exit " + exitCode + ": " + output.toString(UTF_8).strip());
        }
        return output.toString(UTF_8);
    }

    @Test
    void onceSkipsUnchangedFileAndImportsChangedFile() throws IOException {
        assertThat(runImport("GBP", "--once", "--dry-run", file.toString())).contains("2 created", "nothing was saved");
        assertThat(runImport("GBP", "--once", file.toString())).contains("2 created");
        SHOP.executeSql("update products set price_cents = 1; update stock set available = 39");

        assertThat(runImport("GBP", "--once", file.toString())).contains("already imported");
        assertThat(queryCatalog("price_cents, available")).isEqualTo("1|39\n1\n");

        Files.writeString(file, readFixture("plain").replace("12.50", "13"));
        assertThat(runImport("GBP", "--once", file.toString()))
                .contains("1 updated", "price: row 2, MUG-1: 0.01 -> 13.00");
        assertThat(queryCatalog("price_cents, available")).isEqualTo("1300|39\n1\n");
    }

    @Test
    void firstImportMarksDatabaseAsShop() {
        SHOP.executeSql("update shop set kind = null");

        runImport("GBP", "--stock", "overwrite", "--charset=utf-8", file.toString());

        assertThat(SHOP.executeSql("select kind from shop")).isEqualTo("shop");
    }

    @Test
    void parsesPricesWithDecimalsOfShopCurrency() throws Exception {
        try (TestShop shop = TestShop.empty()) {
            assertThatThrownBy(() -> runImport(shop, "JPY", file.toString()))
                    .hasMessageEndingWith("Nothing was imported");
        }
        assertThat(output.toString(UTF_8)).contains("error: row 2, column price: \"12.50\" is not an integer");
    }

    @Test
    void firstImportStoresCurrencyAndRejectsAnother() throws Exception {
        Files.writeString(file, "sku,name,price\nA,Mug,1200");
        try (TestShop shop = TestShop.empty()) {
            runImport(shop, "EUR", "--dry-run", file.toString());
            runImport(shop, "JPY", file.toString());

            assertThatThrownBy(() -> runImport(shop, "GBP", file.toString()))
                    .hasMessageContainingAll("CURRENCY=JPY", "CURRENCY=GBP bin/storefront configure --force")
                    .hasMessageNotContaining("\n");
            assertThat(shop.executeSql("select price_cents from products")).isEqualTo("1200");
            assertThatThrownBy(shop::start).rootCause().hasMessageContainingAll("TAX_RATES is not set", "JPY");
        }
    }

    @Test
    void keepsConcurrentStockChangeWhenFileHasNoQuantity() throws IOException {
        runImport("GBP", file.toString());

        importWithConcurrentSql("update stock set available = 39", "sku,backorder\nMUG-1,yes");
        assertThat(queryCatalog("available, backorder")).isEqualTo("39|t\n\n");

        importWithConcurrentSql("update stock set available = -2", "sku,backorder\nMUG-1,no");
        assertThat(queryCatalog("available, backorder")).isEqualTo("0|f\n\n");

        importWithConcurrentSql("update stock set backorder = true", "sku,stock\nMUG-1,5");
        assertThat(queryCatalog("available, backorder")).isEqualTo("5|t\n\n");
    }

    /** Commits the SQL after the import has compared its file with the catalog, and before it writes. */
    private void importWithConcurrentSql(String sql, String contents) throws IOException {
        PrintWriter log = new PrintWriter(output, true, UTF_8) {
            @Override
            public void println(String progress) {
                if (progress.startsWith("Saving")) {
                    SHOP.executeSql(sql);
                }
            }
        };
        runImport(
                SHOP,
                "GBP",
                log,
                "--stock=overwrite",
                Files.writeString(file, contents).toString());
    }

    @Test
    void reportsInvalidArguments() {
        assertThatThrownBy(() -> runImport("GBP", "--force", file.toString()))
                .hasMessageContainingAll("exit 2", "--force", "Usage:");
        assertThatThrownBy(() -> runImport("GBP", file + ".missing")).hasMessageStartingWith("exit 1: Cannot read");
    }
}
