package dev.storefront.store.backup;

import static dev.storefront.store.backup.SchemaSession.CURRENT_SCHEMA;
import static dev.storefront.store.backup.SchemaSession.quoteIdentifier;
import static java.util.stream.Collectors.joining;

import dev.storefront.store.backup.BackupManifest.TableChecksum;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** Replaces the rows of a newly migrated schema with those of an archive, in one transaction. Needs no superuser. */
final class BackupLoader {
    private static final String FROM_FOREIGN_KEYS =
            " from pg_constraint where contype = 'f' and conparentid = 0 and connamespace = " + CURRENT_SCHEMA;
    private static final String FROM_ENABLED_TRIGGERS = " from pg_trigger join pg_class on pg_class.oid = tgrelid"
            + " where not tgisinternal and tgenabled <> 'D' and relnamespace = " + CURRENT_SCHEMA;

    private final SchemaSession session;
    private final BackupArchive archive;
    private final Consumer<String> warningListener;

    BackupLoader(SchemaSession session, BackupArchive archive, Consumer<String> warningListener) {
        this.session = session;
        this.archive = archive;
        this.warningListener = warningListener;
    }

    void loadArchive() throws SQLException, IOException {
        session.beginTransaction("isolation level read committed");
        // The archive already contains every row that a trigger wrote. Without foreign keys, any table order is valid.
        List<String> addForeignKeys = session.queryStrings(
                "select format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))"
                        + FROM_FOREIGN_KEYS);
        List<String> enableTriggers =
                session.queryStrings("select format('alter table %s enable %s trigger %I', tgrelid::regclass,"
                        + " case tgenabled when 'A' then 'always' when 'R' then 'replica' end, tgname)"
                        + FROM_ENABLED_TRIGGERS);
        session.executeAll(session.queryStrings(
                "select format('alter table %s drop constraint %I', conrelid::regclass, conname)" + FROM_FOREIGN_KEYS));
        session.executeAll(
                session.queryStrings("select format('alter table %s disable trigger %I', tgrelid::regclass, tgname)"
                        + FROM_ENABLED_TRIGGERS));

        for (BackupManifest.Table table : archive.getManifest().tables()) {
            createMissingColumns(table.definition());
            loadTable(table);
        }
        for (BackupManifest.Sequence sequence : archive.getManifest().sequences()) {
            String name = quoteIdentifier(sequence.name());
            session.executeSql("create sequence if not exists " + name);
            session.queryStrings(
                    "select setval(?::regclass, " + sequence.lastValue() + ", " + sequence.called() + ")", name);
        }

        session.executeAll(addForeignKeys);
        session.executeAll(enableTriggers);
        for (String viewName : session.listRelations("m")) {
            session.executeSql("refresh materialized view " + quoteIdentifier(viewName));
        }
        session.executeSql("analyze "
                + session.listDataTables().stream()
                        .map(SchemaSession::quoteIdentifier)
                        .collect(joining(", ")));
        session.commitTransaction();
    }

    /** Users may add tables and columns with plain SQL, which no migration creates. */
    private void createMissingColumns(TableDefinition table) throws SQLException {
        String tableName = quoteIdentifier(table.name());
        session.executeSql("create table if not exists " + tableName + " ()");
        List<String> existingNames = session.describeTable(table.name()).columns().stream()
                .map(TableDefinition.Column::name)
                .toList();
        for (TableDefinition.Column column : table.columns()) {
            if (!existingNames.contains(column.name())) {
                // Postgres parses the archive's type name, so that it cannot contain other SQL.
                String type = session.queryStrings(
                                "select case when to_regtype(?) is null then 'text' else ? end",
                                column.type(),
                                column.type())
                        .getFirst();
                session.executeSql(
                        "alter table " + tableName + " add column " + quoteIdentifier(column.name()) + " " + type);
                warningListener.accept("Column " + table.name() + "." + column.name()
                        + " is not part of the storefront's" + " schema, so it is restored as " + type
                        + " without its default, constraints and indexes");
            }
        }
    }

    private void loadTable(BackupManifest.Table table) throws SQLException, IOException {
        TableDefinition definition = table.definition();
        session.executeSql("truncate only " + quoteIdentifier(definition.name())); // Migrations insert initial rows.
        try (InputStream rows = archive.openEntry(table.entryName())) {
            session.copyIn(definition, rows);
        }
        TableChecksum actual = session.copyOut(definition, OutputStream.nullOutputStream());
        if (!actual.equals(table.checksum())) {
            throw new SQLException("table " + definition.name() + " has " + actual + "; expected " + table.checksum());
        }
    }
}
