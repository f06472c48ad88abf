package dev.storefront.launcher.cli;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.ShutdownHooks;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.backup.BackupArchive;
import dev.storefront.store.backup.DatabaseRestorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "restore", description = "Restores the backup FILE into a new DATA_DIR, or an empty DATABASE_URL.")
final class RestoreCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        ParentProcessMonitor.exitWhenMakeExits();
        RunSettings settings = EnvironmentFilter.readSettings();
        Optional<DatabaseUrl> externalUrl = settings.get("DATABASE_URL").map(RunSettings::parseDatabaseUrl);
        Path directory = settings.getDataDirectory();
        try (var archive = BackupArchive.openFile(settings.getBackupFile())) {
            externalUrl.ifPresentOrElse(
                    url -> restoreDatabase(archive, url), () -> restoreDataDirectory(archive, directory));
            System.out.println("Restored " + archive.countRows() + " rows into "
                    + externalUrl
                            .map(url -> "the database at " + url)
                            .orElse(directory + "; start it with make run and the same DATA_DIR"));
        }
        return 0;
    }

    /** Restores into a staging cluster and renames it, so that even SIGKILL leaves no partial database. */
    private static void restoreDataDirectory(BackupArchive archive, Path directory) {
        Path postgresDirectory = DataDirectory.acquire(directory).getPostgresDirectory();
        if (DataDirectory.containsDatabase(directory)) {
            throw new LauncherException(
                    "DATA_DIR " + directory + " already contains a database; restore into a new directory");
        }
        Path stagingDirectory = postgresDirectory.resolveSibling("postgres-restore");
        Directories.deleteRecursively(stagingDirectory);
        ShutdownHooks.register(() -> Directories.deleteRecursively(stagingDirectory));
        try (var postgres = LocalPostgres.startPersistent(stagingDirectory)) {
            restoreDatabase(archive, DatabaseUrl.parse(postgres.getUrl()));
        }
        // As a task, so that the rename cannot overlap the hook that deletes stagingDirectory.
        InterruptibleTask.runTask(() -> LocalPostgres.moveCluster(stagingDirectory, postgresDirectory));
    }

    private static void restoreDatabase(BackupArchive archive, DatabaseUrl url) {
        InterruptibleTask.runTask(() ->
                DatabaseRestorer.restoreBackup(archive, url, warning -> System.err.println("warning: " + warning)));
    }
}
