package dev.storefront.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import dev.storefront.api.cli.StorefrontCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One running shop for this package's tests, emptied for each. */
final class CatalogApiFixture {
    static final TestShop SHOP = TestShop.empty();
    static final TestInstance API = SHOP.start("PRICES_INCLUDE_TAX", "false");

    record CommandResult(int exitCode, String output) {}

    private CatalogApiFixture() {}

    static CommandResult runCommand(Map<String, String> variables, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int exitCode = StorefrontCommand.createCommandLine(variables)
                .setOut(writer)
                .setErr(writer)
                .execute(arguments);
        return new CommandResult(exitCode, output.toString().strip());
    }

    static void resetCatalog() {
        SHOP.executeSql("delete from products; delete from imported_files");
    }

    static Path getFixturePath(String name) {
        return Path.of(System.getProperty("storefront.root"), "api/src/test/resources/catalogs", name + ".csv");
    }

    static String readFixture(String name) {
        try {
            return Files.readString(getFixturePath(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static TestResponse uploadCatalog(byte[] file, String query) {
        return API.send(
                "POST",
                "/admin/catalog/import?" + query,
                BodyPublishers.ofByteArray(file),
                "Authorization",
                "Bearer " + TestShop.ADMIN_TOKEN);
    }

    static TestResponse uploadCatalog(String file) {
        return uploadCatalog(file.getBytes(UTF_8), "");
    }

    /** Uploads {@code file} and asserts that the import succeeds. */
    static void importCatalog(String file) {
        assertSuccess(uploadCatalog(file));
    }

    private static TestResponse assertSuccess(TestResponse response) {
        assertThat(response.status()).as(response.body()).isEqualTo(200);
        return response;
    }

    /** Such as "2 1 0" for created, updated and unchanged. */
    static String getImportCounts(TestResponse response) {
        JsonNode report = assertSuccess(response).parseJson();
        return report.get("created") + " " + report.get("updated") + " " + report.get("unchanged");
    }

    /** The "warnings" or "errors" of an import, each as "row|column|message". */
    static List<String> getDiagnostics(TestResponse response, String kind) {
        return response.parseJson()
                .required(kind)
                .valueStream()
                .map(diagnostic ->
                        diagnostic.get("row") + "|" + diagnostic.get("column").asString() + "|"
                                + diagnostic.get("message").asString())
                .toList();
    }

    static String exportCatalog() {
        return assertSuccess(API.sendAsAdmin("GET", "/admin/catalog/export", ""))
                .body();
    }

    /** A line for each product, in id order. */
    static String queryCatalog(String columns) {
        return SHOP.executeSql("select coalesce(string_agg(concat_ws('|', " + columns
                + ") || E'\\n', '' order by id), '') from products left join stock on product_id = id");
    }
}
