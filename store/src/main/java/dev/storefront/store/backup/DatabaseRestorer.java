package dev.storefront.store.backup;

import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.schema.SchemaMigrator;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Restores a backup into an empty database, and leaves that database empty if any step fails. */
public final class DatabaseRestorer {
    /** One statement for each object in the schema, except those that are dropped with their extension or table. */
    private static final String DROP_STATEMENTS_SQL = """
            select format('drop %s if exists %s cascade', replace(type, 'statistics object', 'statistics'), identity)
            from pg_depend object, pg_identify_object(classid, objid, 0)
            where refclassid = 'pg_namespace'::regclass and deptype = 'n'
              and not exists (select from pg_depend where (classid, objid) = (object.classid, object.objid)
                              and deptype in ('e', 'i'))
              and refobjid =""" + SchemaSession.CURRENT_SCHEMA;

    private DatabaseRestorer() {}

    /**
     * Migrates to the archive's schema version, loads and verifies its rows, and applies the later migrations. The
     * tables are new, so the change feed starts a new epoch and no cached value of the source is used. An interrupt
     * aborts the load.
     */
    public static void restoreBackup(BackupArchive archive, DatabaseUrl url, Consumer<String> warningListener) {
        try (var session = new SchemaSession(url)) {
            // Without the lock, a second restore could fail and drop the tables of the first.
            if (session.queryStrings("select 1 where pg_try_advisory_lock(hashtext('storefront restore'))")
                    .isEmpty()) {
                throw new BackupException("Another restore is running on the database at " + url);
            }
            List<String> tableNames = session.listRelations("r");
            if (!tableNames.isEmpty()) {
                throw new BackupException("The database at " + url + " already contains " + tableNames.size()
                        + " tables, such as " + tableNames.getLast() + "; restore into an empty database");
            }
            List<String> existingObjects = session.queryStrings(DROP_STATEMENTS_SQL);
            try {
                migrateAndLoad(archive, url, warningListener);
            } catch (SQLException | IOException | RuntimeException e) {
                dropObjectsExcept(session, existingObjects);
                throw new BackupException("Nothing was restored into the database at " + url, e);
            }
        } catch (SQLException e) {
            throw new BackupException("Cannot restore into the database at " + url, e);
        }
    }

    private static void migrateAndLoad(BackupArchive archive, DatabaseUrl url, Consumer<String> warningListener)
            throws SQLException, IOException {
        SchemaMigrator.migrateToVersion(url, archive.getManifest().schemaVersion());
        try (var session = new SchemaSession(url)) {
            new BackupLoader(session, archive, warningListener).loadArchive();
        }
        SchemaMigrator.migrate(url, OptionalInt.empty());
    }

    /** Flyway's clean would also drop the extensions and functions that were there before the restore. */
    private static void dropObjectsExcept(SchemaSession session, List<String> existingObjects) throws SQLException {
        session.beginTransaction("isolation level read committed");
        List<String> statements = session.queryStrings(DROP_STATEMENTS_SQL);
        statements.removeAll(existingObjects);
        session.executeAll(statements);
        session.commitTransaction();
    }
}
