package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.catalog.CatalogApiFixture.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupImportTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    private static final String FILE = "sku,name,price,published,stock\nA,Mug,10,yes,5\nB,Cup,5,yes,5\n";
    private static final String NEW_ROW = "C,Jug,7,yes,5\n";
    private static final String EDIT =
            "update products set price_cents = 1100 where sku = 'A'; update products set published = false where sku = 'B'";
    private static final String COLUMNS = "sku, name, price_cents, published";
    private static final String EDITED_CATALOG = "A|Mug|1100|t\nB|Cup|500|f\nC|Jug|700|t\n";

    private final Map<String, String> variables = new HashMap<>(Map.of("DATABASE_URL", SHOP.databaseUrl()));

    @TempDir
    Path directory;

    @Test
    void unchangedRowsPreserveEditsUntilExplicitImport() throws IOException {
        runImport(FILE, "--once");
        SHOP.executeSql(EDIT);

        assertThat(runImport(FILE + NEW_ROW, "--once"))
                .contains("1 created, 0 updated, 2 unchanged", "\"A\" keeps its price", "\"B\" keeps its published");
        assertThat(queryCatalog(COLUMNS)).isEqualTo(EDITED_CATALOG);

        assertThat(runImport(FILE))
                .contains("price: row 2, A: 11.00 -> 10.00", "not in the file, still published: C (Jug)");
        assertThat(queryCatalog(COLUMNS)).isEqualTo("A|Mug|1000|t\nB|Cup|500|t\nC|Jug|700|t\n");
    }

    @Test
    void changedRowAppliesOnlyItsChangedValues() throws IOException {
        runImport(FILE, "--once");
        SHOP.executeSql(EDIT + "; update stock set available = 2");

        runImport(FILE.replace("Mug", "Big mug").replace("Cup,5,yes,5", "Cup,6,yes,9"), "--once", "--stock=overwrite");

        assertThat(queryCatalog(COLUMNS + ", available")).isEqualTo("A|Big mug|1100|t|2\nB|Cup|600|f|9\n");
    }

    @Test
    void editedSkuIsNotCreatedAgain() throws IOException {
        runImport(FILE, "--once");
        SHOP.executeSql("update products set sku = 'A2' where sku = 'A'");

        runImport(FILE + NEW_ROW, "--once");

        assertThat(queryCatalog("sku")).isEqualTo("A2\nB\nC\n");
    }

    @Test
    void explicitImportOfAnotherFileIsPreservedUntilRowChanges() throws IOException {
        runImport(FILE, "--once");
        importCatalog("sku,price\nA,15");

        runImport(FILE + NEW_ROW, "--once");
        assertThat(queryCatalog("price_cents")).startsWith("1500\n");

        runImport(FILE.replace("10", "13"), "--once");
        runImport(FILE.replace("10", "15"), "--once");
        assertThat(queryCatalog("price_cents")).startsWith("1500\n");
    }

    @Test
    void rowsOfExplicitImportCountAsImported() throws IOException {
        importCatalog(FILE);
        SHOP.executeSql(EDIT);

        runImport(FILE + NEW_ROW, "--once");

        assertThat(queryCatalog(COLUMNS)).isEqualTo(EDITED_CATALOG);
    }

    @Test
    void upgradedShopRecordsUnchangedFileAndAppliesLaterChanges() throws IOException {
        runImport(FILE, "--once");
        removeRecords();
        SHOP.executeSql(EDIT);

        assertThat(runImport(FILE, "--once")).contains("already imported");
        runImport(FILE.replace("Cup,5", "Cup,6") + NEW_ROW, "--once");

        assertThat(queryCatalog(COLUMNS)).isEqualTo(EDITED_CATALOG.replace("500", "600"));
    }

    @Test
    void upgradedShopPreservesEveryExistingProductWhenFileHasChanged() throws IOException {
        runImport(FILE, "--once");
        removeRecords();
        SHOP.executeSql(EDIT);

        assertThat(runImport(FILE + NEW_ROW, "--once"))
                .contains("\"A\" keeps its price", "no record of its last import");

        assertThat(queryCatalog(COLUMNS)).isEqualTo(EDITED_CATALOG);
    }

    @Test
    void changedMappingImportsSameContentsAgain() throws IOException {
        String file = "Code,Label,Trade,Retail\nA,Mug,6,10";
        variables.put("CATALOG_COLUMNS", "sku=Code,name=Label,price=Trade");
        runImport(file, "--once");
        assertThat(queryCatalog("price_cents")).isEqualTo("600\n");

        runImport(file, "--once", "--columns", "sku=Code,name=Label,price=Retail");
        assertThat(queryCatalog("price_cents")).isEqualTo("1000\n");
    }

    /** Leaves the state that migration V7 gives a shop of release 0.1.0. */
    private static void removeRecords() {
        SHOP.executeSql("truncate imported_rows; insert into imported_rows select id, true from products;"
                + " update imported_files set has_startup_records = false");
    }

    private String runImport(String contents, String... options) throws IOException {
        Path file = Files.writeString(directory.resolve("products.csv"), contents);
        CommandResult result = CatalogApiFixture.runCommand(
                variables,
                Stream.concat(Stream.of("import", file.toString()), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(result.exitCode()).as(result.output()).isZero();
        return result.output();
    }
}
