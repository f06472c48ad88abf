package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.API;
import static dev.storefront.api.catalog.CatalogApiFixture.SHOP;
import static dev.storefront.api.catalog.CatalogApiFixture.exportCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.getImportCounts;
import static dev.storefront.api.catalog.CatalogApiFixture.importCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestResponse;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class RoundTripTest {
    private static final String ALL_COLUMNS = "row(sku, handle, options, name, description, category, price_cents,"
            + " nullif(image_url, ''), published, featured, taxable, popularity, available, backorder)";

    @Provide
    Arbitrary<List<List<String>>> generateProductsWithSpecialCharacters() {
        Arbitrary<String> text = Arbitraries.of(
                        "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\r", "\n", " ", "\u00A0", "\uFEFF", "\uFF1D",
                        "\\", "\\.", "\\N", "<b>", "&amp;", "a", "007", "é", "😀", "\u2028", "\uFFFD", "\u001A", "#")
                .list()
                .ofMaxSize(4)
                .map(pieces -> String.join("", pieces));
        return text.list().ofSize(6).list().ofMinSize(20).ofMaxSize(60);
    }

    @Property(seed = "7", tries = 15, shrinking = ShrinkingMode.OFF)
    void exportsSqlRowsEscapedAndReimportsThemUnchanged(
            @ForAll("generateProductsWithSpecialCharacters") List<List<String>> products)
            throws SQLException, IOException {
        CatalogApiFixture.resetCatalog();
        insertProducts(products);
        String before = queryCatalog(ALL_COLUMNS);
        String file = exportCatalog();

        for (CSVRecord row : CSVFormat.RFC4180.parse(new StringReader(file))) {
            assertThat(row).noneMatch(cell -> cell.matches("(?s)[=+\\-@\t\r\n ].*"));
        }
        TestResponse response = uploadCatalog(file.getBytes(UTF_8), "stock=overwrite");
        assertThat(getImportCounts(response)).startsWith("0 0 ");
        assertThat(getDiagnostics(response, "warnings")).isEmpty();
        assertThat(queryCatalog(ALL_COLUMNS)).isEqualTo(before);
    }

    @Property(seed = "11", tries = 5, shrinking = ShrinkingMode.OFF)
    void copiesAdminProductsToEmptyShopExactly(
            @ForAll("generateProductsWithSpecialCharacters") List<List<String>> products) {
        CatalogApiFixture.resetCatalog();
        for (List<String> product : products) {
            List<String> lines = product.stream()
                    .map(text -> text.replaceAll("\\p{Cntrl}", ""))
                    .toList();
            API.sendAsAdmin(
                    "POST",
                    "/admin/products",
                    JsonMapper.shared()
                            .writeValueAsString(Map.of(
                                    "sku", lines.get(0),
                                    "handle", lines.get(1).length() < 3 ? "" : "shared",
                                    "name", lines.get(2),
                                    "category", lines.get(3),
                                    "description", product.get(4),
                                    "price_cents", lines.get(5).length() * 99_999)));
        }
        String before = queryCatalog(ALL_COLUMNS);
        String file = exportCatalog();
        CatalogApiFixture.resetCatalog();

        assertThat(getImportCounts(uploadCatalog(file))).endsWith(" 0 0").doesNotStartWith("0");
        assertThat(queryCatalog(ALL_COLUMNS)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"00417", "5012345678900", "1.50", "12E3", "3-4", "1/2", "MAR-1", "true"})
    void exportsNumericLookingCodeAsText(String code) {
        CatalogApiFixture.resetCatalog();
        importCatalog("sku,handle,options,name,price\n" + String.join(",", code, code, code, "Mug,1"));
        String file = exportCatalog();

        assertThat(file).contains("\"'%1$s\",\"Mug\",1.00,\"'%1$s\",\"'%1$s\"".formatted(code));
        assertThat(getImportCounts(uploadCatalog(file))).isEqualTo("0 0 1");
        assertThat(queryCatalog("sku, handle, options")).isEqualTo(String.join("|", code, code, code) + "\n");
    }

    private static void insertProducts(List<List<String>> products) throws SQLException {
        try (Connection connection = SHOP.connect();
                PreparedStatement insert = connection.prepareStatement("""
                        insert into products (sku, handle, name, description, category, image_url, price_cents)
                        values (coalesce(nullif(?, ''), 'none'), left(?, 1), ?, ?, ?, ?, 0) on conflict do nothing""")) {
            for (List<String> product : products) {
                for (int i = 0; i < product.size(); i++) {
                    insert.setString(i + 1, product.get(i));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
        SHOP.executeSql("""
                update products set price_cents = abs(hashtext(sku) % 1000000001), popularity = hashtext(name),
                                    published = length(name) <> 1, featured = length(sku) = 2, taxable = handle = '';
                insert into stock select id, length(name) - 2, length(name) < 3 from products where length(sku) > 1""");
    }
}
