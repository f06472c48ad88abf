package dev.storefront.store.backup;

import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.backup.BackupManifest.TableChecksum;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** A connection that discovers and copies the tables of its current schema. */
final class SchemaSession implements AutoCloseable {
    static final String CURRENT_SCHEMA = "(select oid from pg_namespace where nspname = current_schema())";
    static final String MIGRATION_HISTORY_TABLE = "flyway_schema_history";

    private final Connection connection;

    SchemaSession(DatabaseUrl url) throws SQLException {
        connection = url.dataSource().getConnection();
    }

    static String quoteIdentifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Fixes the text form of values, which checksums depend on, and overrides the role's timeouts. */
    void beginTransaction(String mode) throws SQLException {
        connection.setAutoCommit(false);
        executeSql("set transaction " + mode + """
                ; set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0;
                set local row_security = off; set local timezone = 'UTC'; set local intervalstyle = postgres;
                set local bytea_output = hex; set local extra_float_digits = 3""");
    }

    void commitTransaction() throws SQLException {
        connection.commit();
        connection.setAutoCommit(true);
    }

    void executeSql(String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    void executeAll(List<String> statements) throws SQLException {
        for (String sql : statements) {
            executeSql(sql);
        }
    }

    /** Returns the first column of each row. */
    List<String> queryStrings(String sql, String... parameters) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            var values = new ArrayList<String>();
            try (var rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    /** Lists the relations of one {@code pg_class.relkind}, except those that belong to an extension. */
    List<String> listRelations(String relationKind) throws SQLException {
        return queryStrings(
                "select relname from pg_class c where relkind::text = ? and relnamespace = " + CURRENT_SCHEMA
                        + " and not exists (select from pg_depend"
                        + " where (classid, objid, deptype) = (c.tableoid, c.oid, 'e')) order by relname",
                relationKind);
    }

    /** Omits the migration history, which a restore recreates. */
    List<String> listDataTables() throws SQLException {
        return listRelations("r").stream()
                .filter(name -> !name.equals(MIGRATION_HISTORY_TABLE))
                .toList();
    }

    TableDefinition describeTable(String tableName) throws SQLException {
        String fromClause = " from pg_attribute where attrelid = ?::regclass and attnum > 0 and not attisdropped"
                + " and attgenerated = '' order by attnum";
        List<String> names = queryStrings("select attname" + fromClause, quoteIdentifier(tableName));
        List<String> types =
                queryStrings("select format_type(atttypid, atttypmod)" + fromClause, quoteIdentifier(tableName));
        return new TableDefinition(
                tableName,
                IntStream.range(0, names.size())
                        .mapToObj(i -> new TableDefinition.Column(names.get(i), types.get(i)))
                        .toList());
    }

    /** Streams the rows to {@code output}, one at a time. */
    TableChecksum copyOut(TableDefinition table, OutputStream output) throws SQLException, IOException {
        CopyOut copy = getCopyManager().copyOut("copy " + table.toCopyTarget() + " to stdout");
        var crc = new CRC32();
        long crcSum = 0;
        for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
            crc.reset();
            crc.update(row);
            crcSum += crc.getValue();
            output.write(row);
        }
        return new TableChecksum(copy.getHandledRowCount(), crcSum);
    }

    void copyIn(TableDefinition table, InputStream input) throws SQLException, IOException {
        getCopyManager().copyIn("copy " + table.toCopyTarget() + " from stdin", input);
    }

    private CopyManager getCopyManager() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    /** Rolls back an open transaction. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
