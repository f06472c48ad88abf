package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.API;
import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.readFixture;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import java.io.IOException;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportRulesTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFsku,name,price\r\nA,Café,12.50\r\nB,Desk,1299\r\n",
                "sep=;\n SKU ;Name; PRICE;;\n;;;;\nA;Café;12,50;;\n\nB;Desk;1.299,00;;\n",
                "Spring list\t\t\n\nprice\tsku\tname\n£12.50\t'A\t Café\u00A0\n£1,299.00\tB\tDesk",
                "sku, name, price\rA, \"Café\", \"12,5\"\rB, Desk, 1 299 GBP\rA,Café,12.50"
            })
    void acceptsSpreadsheetCsvDialects(String file) {
        assertThat(getDiagnostics(uploadCatalog(file), "warnings")).isEmpty();
        assertThat(queryCatalog("sku, name, price_cents")).isEqualTo("A|Café|1250\nB|Desk|129900\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            B,Desk,"1,299" > 3|price|"1,299" is ambiguous
            B,Desk,12,50   > 3|4|The row has more cells than the header
            B,Desk,-1      > 3|price|"-1" is out of range
            B,Desk,        > 3|price|The cell is empty
            B,,1           > 3|name|The name is empty
            ,Total,1       > 3|name|"Total" is the label of a total row
            ,,1            > 3|sku|The cell is empty
            B,"Desk,1      > 3||A quoted cell is not closed
            A,Mug,2        > 3|sku|"A" is the same product as in row 2
            """)
    void rejectsFileWithInvalidRowAndReportsLocation(String row, String error) {
        TestResponse response = uploadCatalog("sku,name,price\nA,Mug,1\n" + row + "\nC,Lamp,3\n");

        assertThat(response.getStatusAndCode()).isEqualTo("422 invalid_catalog");
        assertThat(getDiagnostics(response, "errors"))
                .singleElement()
                .asString()
                .startsWith(error);
        assertThat(queryCatalog("sku")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a,b\n1,2", "{\"sku\":1}", "sku,name\nA,Mug", "sku,name,price,Price\nA,Mug,1,2"})
    void rejectsFileThatIsNotCatalog(String file) {
        assertThat(uploadCatalog(file).getStatusAndCode()).isEqualTo("422 invalid_catalog");
    }

    @ParameterizedTest
    @ValueSource(strings = {"handle", "category", "description", "image_url"})
    void rejectsOverlongText(String column) {
        TestResponse response = uploadCatalog("sku,name,price," + column + "\nA,Mug,1," + "x".repeat(100_001));

        assertThat(getDiagnostics(response, "errors"))
                .singleElement()
                .asString()
                .startsWith("2|" + column + "|")
                .contains("longer than");
    }

    @Test
    void limitsRowLengthAfterUnclosedQuote() {
        assertThat(getDiagnostics(uploadCatalog("sku,name,price\nA,\"" + "x\n".repeat(1_100_000)), "errors"))
                .singleElement()
                .asString()
                .startsWith("2||The row is longer");
    }

    @Test
    void rejectsNonUtf8TextUnlessCharsetIsSpecified() {
        String file = readFixture("plain");

        assertThat(getDiagnostics(uploadCatalog(file.getBytes(ISO_8859_1), ""), "errors"))
                .singleElement()
                .asString()
                .startsWith("2|name|The input is not UTF-8");
        assertThat(uploadCatalog(file.getBytes(UTF_16), "").body()).contains("The input is not UTF-8");
        assertThat(getImportCounts(uploadCatalog(file.getBytes(ISO_8859_1), "charset=windows-1252")))
                .isEqualTo("2 0 0");
        assertThat(getImportCounts(uploadCatalog(file.getBytes(UTF_16), "charset=UTF-16")))
                .isEqualTo("0 0 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"charset=klingon", "stock=add", "dry_run=maybe"})
    void rejectsInvalidOption(String query) {
        assertThat(uploadCatalog(readFixture("plain").getBytes(UTF_8), query).getStatusAndCode())
                .isEqualTo("400 bad_query");
    }

    @Test
    void reportsDryRunWithoutSaving() {
        TestResponse dryRun = uploadCatalog(readFixture("shopify").getBytes(UTF_8), "dry_run=true");

        assertThat(getImportCounts(dryRun)).isEqualTo("5 0 0");
        assertThat(queryCatalog("sku")).isEmpty();
        assertThat(uploadCatalog(readFixture("shopify")).body()).isEqualTo(dryRun.body());
    }

    @Test
    void overwritesStockOnlyWhenRequested() {
        importCatalog(readFixture("plain"));
        SHOP.executeSql("update stock set available = 38");

        TestResponse preserved = uploadCatalog(readFixture("plain"));
        assertThat(getImportCounts(preserved)).isEqualTo("0 0 2");
        assertThat(getDiagnostics(preserved, "warnings"))
                .singleElement()
                .asString()
                .startsWith("2|stock|Stock is 38 in the shop and 40");
        assertThat(queryCatalog("sku, available")).isEqualTo("MUG-1|38\nDESK-1\n");

        assertThat(getImportCounts(
                        uploadCatalog("sku,stock\nMUG-1,untracked\nDESK-1,5".getBytes(UTF_8), "stock=overwrite")))
                .isEqualTo("0 2 0");
        assertThat(queryCatalog("sku, available")).isEqualTo("MUG-1\nDESK-1|5\n");
    }

    @Test
    void matchesReorderedProductsSharingSkuWithoutHandle() {
        assertThat(getImportCounts(uploadCatalog("sku,name,price\nA,Mug,1\nA,Cup,2")))
                .isEqualTo("2 0 0");
        assertThat(getImportCounts(uploadCatalog("sku,name,price\nA,Cup,2\nA,Mug,1")))
                .isEqualTo("0 0 2");
    }

    @Test
    void createsProductForNewSkuUnderSharedHandle() {
        importCatalog("sku,name,price,handle\nA,Mug,1,mugs\nB,Cup,2,mugs");

        assertThat(getImportCounts(uploadCatalog("sku,name,price,handle\nA,Mug,1,mugs\nC,Jug,3,mugs")))
                .isEqualTo("1 0 1");
    }

    @Test
    void limitsDiagnosticsTo100() {
        String rows =
                IntStream.range(0, 130).mapToObj(i -> "A,Mug " + i + ",1\n").collect(Collectors.joining());

        TestResponse withWarnings = uploadCatalog("sku,name,price\n" + rows);
        assertThat(getDiagnostics(withWarnings, "warnings")).hasSize(100);
        assertThat(withWarnings.parseJson().get("warnings_omitted").asInt()).isEqualTo(29);
        assertThat(withWarnings.parseJson().propertyNames())
                .containsExactly(
                        "created",
                        "updated",
                        "unchanged",
                        "warnings",
                        "warnings_omitted",
                        "price_changes",
                        "missing_products");
        assertThat(withWarnings.parseJson().at("/warnings/0").propertyNames())
                .containsExactly("row", "column", "message");

        TestResponse rejected = uploadCatalog("sku,price,name\n" + rows);
        assertThat(getDiagnostics(rejected, "errors")).hasSize(100);
        assertThat(rejected.parseJson().get("errors_omitted").asInt()).isEqualTo(30);
        assertThat(rejected.parseJson().propertyNames())
                .containsExactly("title", "status", "detail", "code", "errors", "errors_omitted");
    }

    @Test
    void rejectsConcurrentImportAndRollsBackAbortedImport() throws IOException {
        String countImportLocks = "select count(*) from pg_locks join pg_database d on d.oid = database"
                + " where locktype = 'advisory' and datname = current_database()";
        try (Socket socket = beginUpload(1_000_000)) {
            socket.getOutputStream().write("sku,name,price\nA,Mug,1\n".getBytes(UTF_8));
            await().until(() -> SHOP.executeSql(countImportLocks).equals("1"));
            assertThat(SHOP.executeSql("select pg_try_advisory_xact_lock(hashtext('storefront import'))"))
                    .isEqualTo("f");
            assertThat(uploadCatalog(readFixture("plain")).getStatusAndCode()).isEqualTo("409 request_in_progress");
        }
        await().until(() -> SHOP.executeSql(countImportLocks).equals("0"));
        assertThat(queryCatalog("sku")).isEmpty();
    }

    @Test
    void rejectsOversizedFileBeforeBodyIsSent() throws IOException {
        try (Socket socket = beginUpload((200 << 20) + 1)) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void rejectsImportIntoDemo() {
        TestResponse response =
                TestShop.sharedDemo().sendAsAdmin("POST", "/admin/catalog/import", readFixture("plain"));

        assertThat(response.getStatusAndCode()).isEqualTo("409 wrong_state");
    }

    private static Socket beginUpload(int contentLength) throws IOException {
        return API.sendRaw("POST /admin/catalog/import HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer "
                + TestShop.ADMIN_TOKEN + "\r\nContent-Length: " + contentLength + "\r\n\r\n");
    }
}
