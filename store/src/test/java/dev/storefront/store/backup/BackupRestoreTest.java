package dev.storefront.store.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.Sql;
import dev.storefront.launcher.TestServers;
import dev.storefront.store.DatabaseFixture;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.changefeed.ChangeFeed;
import dev.storefront.store.schema.SchemaMigrator;
import dev.storefront.store.shop.ShopMetadata;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupRestoreTest {
    /** Rows, sequences, triggers, indexes and constraints, read without the code under test. */
    private static final String DESCRIBE_DATABASE = """
            select string_agg(line, E'\\n' order by line) from (
                select tablename || query_to_xml(format('select t::text from %I t order by 1', tablename), true, true, '')
                from pg_tables where schemaname = 'public' and tablename <> 'flyway_schema_history'
                union all select concat(sequencename, last_value) from pg_sequences
                union all select concat(tgrelid::regclass, tgname, tgenabled) from pg_trigger where not tgisinternal
                union all select indexdef from pg_indexes where schemaname = 'public'
                union all select conname || pg_get_constraintdef(oid) from pg_constraint where contype = 'f') lines (line)""";

    private final String sourceUrl = TestServers.newDatabaseUrl();
    private final String targetUrl = TestServers.newDatabaseUrl();
    private final List<String> warnings = new ArrayList<>();
    private Path file;

    /** Creates a shop with the schema of 0.1.0. */
    @BeforeEach
    void createSource(@TempDir Path directory) {
        file = directory.resolve("shop.zip");
        SchemaMigrator.migrateToVersion(DatabaseUrl.parse(sourceUrl), 4);
        Sql.execute(sourceUrl, """
                update shop set kind = 'shop', currency = 'GBP';
                insert into banner (text) values (E'tab\\t newline\\n\\\\.\\n \\\\N £ 😀');
                insert into products (sku, name, price_cents) select 'P' || i, 'Blue mug', 900 from generate_series(1, 50) i;
                insert into stock select id, 5 from products;
                delete from products where id = 50;
                insert into orders (email, idempotency_key, request_digest, shipping_address, region, currency,
                                    subtotal_cents, tax_cents, expires_at)
                values ('ada@example.com', 'key', 'digest', '{"line1": "1 Road"}', 'UK', 'GBP', 1800, 360, now());
                insert into order_lines select id, 1, 1, 'P1', 'Blue mug', 2, 900, true from orders""");
    }

    @Test
    void restoresEveryRowSequenceTriggerIndexAndForeignKeyInNewEpoch() throws IOException {
        migrateSource();
        writeBackup();
        restoreBackup(targetUrl);

        assertThat(describeDatabase(targetUrl))
                .isEqualTo(describeDatabase(sourceUrl))
                .contains("ada@example.com");
        assertThat(readEpoch(targetUrl)).isNotEqualTo(readEpoch(sourceUrl));
        assertThat(warnings).isEmpty();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file.getParent().toFile().list()).containsExactly("shop.zip");
    }

    @Test
    void migratesOlderBackupAfterLoadingItWithoutSuperuser() throws IOException {
        writeBackup();
        String name = targetUrl.substring(targetUrl.lastIndexOf('/') + 1);
        Sql.execute(
                targetUrl,
                "create role %1$s login password 'secret'; alter database %1$s owner to %1$s".formatted(name));

        restoreBackup(targetUrl + "?user=" + name + "&password=secret");

        assertThat(Sql.queryValue(targetUrl, "select max(version::integer) from flyway_schema_history"))
                .contains(Integer.toString(ShopMetadata.EXPECTED_SCHEMA_VERSION));
        assertThat(Sql.queryValue(
                        targetUrl, "select concat_ws(' ', total_cents, line_total_cents) from orders, order_lines"))
                .contains("2160 1800");
    }

    @Test
    void restoresUserDefinedTablesAndColumnsWithWarnings() throws IOException {
        Sql.execute(sourceUrl, """
                create type grade as enum ('a');
                alter table products add column cost numeric(6, 2) default 1.5;
                create table "My ""notes""/?" (id serial, "a'b" grade default 'a');
                insert into "My ""notes""/?" default values""");
        writeBackup();
        restoreBackup(targetUrl);

        assertThat(Sql.queryValue(targetUrl, """
                select concat(cost, notes) from products, "My ""notes""/?" notes""")).contains("1.50(1,a)");
        assertThat(warnings).hasSize(3);
    }

    @Test
    void backupOmitsUncommittedWritesWithoutWaitingForThem() throws Exception {
        migrateSource();
        try (var connection = Sql.connect(sourceUrl);
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("update stock set available = 0; delete from orders");
            writeBackup();
        }
        restoreBackup(targetUrl);

        assertThat(describeDatabase(targetUrl)).isEqualTo(describeDatabase(sourceUrl));
    }

    @Test
    void backupNeverOverwritesFile() throws IOException {
        var writer = new BackupWriter(file);
        Files.writeString(file, "created meanwhile");

        assertThatThrownBy(() -> writer.writeBackup(DatabaseUrl.parse(sourceUrl)))
                .hasMessageContaining("AlreadyExists");
        assertThatThrownBy(this::writeBackup).hasMessageContaining("already exists");
        assertThat(file).hasContent("created meanwhile");
        assertThat(file.getParent().toFile().list()).containsExactly("shop.zip");
    }

    @Test
    void rejectsTargetThatHasTables() {
        writeBackup();
        String expected = describeDatabase(sourceUrl);

        assertThatThrownBy(() -> restoreBackup(sourceUrl)).hasMessageContaining("restore into an empty database");
        assertThat(describeDatabase(sourceUrl)).isEqualTo(expected);
    }

    @Test
    void rejectsTruncatedCorruptForeignAndNewerFiles() throws IOException {
        writeBackup();
        byte[] valid = Files.readAllBytes(file);
        byte[] corrupt = valid.clone();
        corrupt[60] ^= 1;
        byte[] emptyZip = Arrays.copyOf(new byte[] {'P', 'K', 5, 6}, 22);
        for (byte[] content : List.of(Arrays.copyOf(valid, valid.length - 30), corrupt, emptyZip, new byte[0])) {
            Files.write(file, content);
            assertThatThrownBy(() -> BackupArchive.openFile(file)).hasMessageContaining("truncated, corrupt or not");
        }

        Files.write(file, valid);
        replaceInEntry("manifest.properties", "schema_version=4", "schema_version=999");
        assertThatThrownBy(() -> BackupArchive.openFile(file)).hasMessageContaining("schema version 999");
    }

    @Test
    void failedRestoreDropsOnlyItsOwnObjectsAndCanBeRetried() throws IOException {
        migrateSource();
        writeBackup();
        Sql.execute(targetUrl, "create extension citext");
        replaceInEntry("tables/orders.tsv", "ada@", "bob@");

        assertThatThrownBy(() -> restoreBackup(targetUrl))
                .hasMessageContainingAll("Nothing was restored", "table orders");

        assertThat(Sql.queryValue(targetUrl, "select string_agg(extname, ',' order by extname) from pg_extension"))
                .contains("citext,plpgsql");
        replaceInEntry("tables/orders.tsv", "bob@", "ada@");
        restoreBackup(targetUrl);
        assertThat(describeDatabase(targetUrl)).isEqualTo(describeDatabase(sourceUrl));
    }

    private void migrateSource() {
        SchemaMigrator.migrate(DatabaseUrl.parse(sourceUrl), OptionalInt.empty());
    }

    private void writeBackup() {
        new BackupWriter(file).writeBackup(DatabaseUrl.parse(sourceUrl));
    }

    private void restoreBackup(String url) throws IOException {
        try (var archive = BackupArchive.openFile(file)) {
            DatabaseRestorer.restoreBackup(archive, DatabaseUrl.parse(url), warnings::add);
        }
    }

    private void replaceInEntry(String entryName, String oldText, String newText) throws IOException {
        try (var archive = FileSystems.newFileSystem(file)) {
            Path entry = archive.getPath(entryName);
            Files.writeString(entry, Files.readString(entry).replace(oldText, newText));
        }
    }

    private static String describeDatabase(String url) {
        return Sql.queryValue(url, DESCRIBE_DATABASE).orElseThrow();
    }

    private static String readEpoch(String url) {
        try (var fixture = new DatabaseFixture(url, 1)) {
            return new ChangeFeed(fixture.database).findChangesSince(0).block().epoch();
        }
    }
}
