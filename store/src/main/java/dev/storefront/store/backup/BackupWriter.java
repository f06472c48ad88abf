package dev.storefront.store.backup;

import static dev.storefront.store.backup.SchemaSession.quoteIdentifier;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.storefront.store.DatabaseUrl;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes one snapshot of every table to a ZIP archive, without blocking reads or writes. */
public final class BackupWriter {
    private static final int BUFFER_SIZE = 1 << 16;

    private final Path file;
    private final Path directory;

    /** Throws {@link BackupException} unless {@code file} is a new name in a writable directory. */
    public BackupWriter(Path file) {
        this.file = file.toAbsolutePath();
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            throw new BackupException(file + " already exists, and a backup never overwrites a file");
        }
        directory = Objects.requireNonNull(this.file.getParent());
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new BackupException("Cannot write " + file + ": " + directory + " is not a writable directory");
        }
    }

    /** Creates the file with mode 0600 once it is complete, and returns its row count. An interrupt aborts it. */
    public long writeBackup(DatabaseUrl url) {
        try (var session = new SchemaSession(url)) {
            if (!session.listRelations("r").contains(SchemaSession.MIGRATION_HISTORY_TABLE)) {
                throw new BackupException("The database at " + url + " contains no storefront schema");
            }
            Path stagingFile = Files.createTempFile(directory, ".backup", ".partial");
            try {
                BackupManifest manifest = writeArchive(session, stagingFile);
                publishFile(stagingFile);
                return manifest.countRows();
            } finally {
                Files.deleteIfExists(stagingFile);
            }
        } catch (SQLException | IOException e) {
            throw new BackupException("Cannot back up the database at " + url + " to " + file, e);
        }
    }

    private static BackupManifest writeArchive(SchemaSession session, Path stagingFile)
            throws SQLException, IOException {
        beginSnapshot(session);
        try (var channel = FileChannel.open(stagingFile, StandardOpenOption.WRITE);
                var archive =
                        new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_SIZE))) {
            archive.setLevel(Deflater.BEST_SPEED);
            var tables = new ArrayList<BackupManifest.Table>();
            for (String tableName : session.listDataTables()) {
                TableDefinition table = session.describeTable(tableName);
                String entryName = "tables/" + URLEncoder.encode(tableName, UTF_8) + ".tsv";
                archive.putNextEntry(new ZipEntry(entryName));
                tables.add(new BackupManifest.Table(table, entryName, session.copyOut(table, archive)));
            }
            var manifest = new BackupManifest(readSchemaVersion(session), tables, readSequences(session));
            archive.putNextEntry(new ZipEntry(BackupManifest.ENTRY_NAME));
            manifest.writeTo(archive);
            archive.finish();
            archive.flush();
            channel.force(true);
            return manifest;
        }
    }

    /** Locks before the first query takes the snapshot: a table that is truncated or rewritten later reads as empty. */
    private static void beginSnapshot(SchemaSession session) throws SQLException {
        List<String> tableNames = session.listRelations("r");
        session.beginTransaction("isolation level repeatable read, read only");
        for (String tableName : tableNames) {
            session.executeSql("lock table " + quoteIdentifier(tableName) + " in access share mode");
        }
    }

    private static int readSchemaVersion(SchemaSession session) throws SQLException {
        return Integer.parseInt(session.queryStrings("select coalesce(max(version::integer), 0) from "
                        + SchemaSession.MIGRATION_HISTORY_TABLE + " where success")
                .getFirst());
    }

    /** Sequences ignore the snapshot, but only advance, so each value is at least the greatest one in the rows. */
    private static List<BackupManifest.Sequence> readSequences(SchemaSession session) throws SQLException {
        var sequences = new ArrayList<BackupManifest.Sequence>();
        for (String name : session.listRelations("S")) {
            List<String> state = session.queryStrings(
                    "select unnest(array[last_value::text, is_called::text]) from " + quoteIdentifier(name));
            sequences.add(new BackupManifest.Sequence(
                    name, Long.parseLong(state.get(0)), Boolean.parseBoolean(state.get(1))));
        }
        return sequences;
    }

    /** Unlike a rename, a hard link fails atomically if the file has been created in the meantime. */
    private void publishFile(Path stagingFile) throws IOException {
        try {
            Files.createLink(file, stagingFile);
        } catch (FileSystemException | UnsupportedOperationException _) {
            Files.move(stagingFile, file); // For a file system without hard links. It also rejects an existing file.
        }
    }
}
