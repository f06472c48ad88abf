package dev.storefront.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.storefront.api.TestShop;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.shop.ShopSettingsResolver;
import dev.storefront.store.transfer.ImportDiagnostics.Diagnostic;
import dev.storefront.store.transfer.ImportMode;
import dev.storefront.store.transfer.ImportRejectedException;
import dev.storefront.store.transfer.ImportTransaction;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class CatalogImporterTest {
    private static final String VALID_CSV = "sku,name,price\nA,Mug,1";

    @AutoClose
    private final TestShop shop = TestShop.empty();

    private final List<String> productCountsAfterCommit = new ArrayList<>();

    @Test
    void runsAfterCommitOnlyWhenChangesAreCommitted() throws Exception {
        importCsv(VALID_CSV, true);
        importCsv("sku,name\nA,Mug", false);
        assertThat(productCountsAfterCommit).isEmpty();

        importCsv(VALID_CSV, false);
        assertThat(productCountsAfterCommit).containsExactly("1");
    }

    @Test
    void rejectsImportWhileReleasedAdvisoryLockNameIsLocked() throws Exception {
        try (var connection = shop.connect();
                var statement = connection.createStatement()) {
            statement.execute("select pg_advisory_lock(hashtext('storefront import'))");

            assertThatExceptionOfType(ImportRejectedException.class)
                    .isThrownBy(() -> importCsv(VALID_CSV, false))
                    .extracting(ImportRejectedException::getReason)
                    .isEqualTo(ImportRejectedException.Reason.CONCURRENT_WRITE);
        }
    }

    @Test
    void serializesDiagnosticWithReleasedKeysAndIdOfAbsentColumn() throws Exception {
        List<Diagnostic> errors = importCsv("sku,name\nA,Mug", false).errors().getEntries();

        assertThat(new JsonMapper().writeValueAsString(errors.getLast()))
                .isEqualTo("{\"row\":2,\"column\":\"price\",\"message\":\"A new product requires a price\"}");
    }

    private ImportResult importCsv(String csv, boolean dryRun) throws IOException, SQLException {
        Runnable afterCommit = () -> productCountsAfterCommit.add(shop.executeSql("select count(*) from products"));
        try (var transaction = new ImportTransaction(
                DatabaseUrl.parse(shop.databaseUrl()), ShopSettingsResolver.NOTHING_STATED, afterCommit)) {
            return new CatalogImporter(ImportOptions.parse(dryRun, null, null, null), _ -> {})
                    .importFile(new ByteArrayInputStream(csv.getBytes(UTF_8)), transaction, ImportMode.EXPLICIT);
        }
    }
}
