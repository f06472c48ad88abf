package dev.storefront.launcher.cli;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.backup.BackupWriter;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "backup", description = "Writes the database of DATA_DIR, running or stopped, to the new file FILE.")
final class BackupCommand implements Runnable {
    @Override
    public void run() {
        ParentProcessMonitor.exitWhenMakeExits();
        RunSettings settings = EnvironmentFilter.readSettings();
        Path file = settings.getBackupFile();
        var writer = new BackupWriter(file);
        DatabaseUrl url = RunSettings.parseDatabaseUrl(
                settings.get("DATABASE_URL").orElseGet(() -> findOrStartDatabase(settings.getDataDirectory())));
        InterruptibleTask.runTask(() -> System.out.println(
                "Backed up " + writer.writeBackup(url) + " rows from the database at " + url + " to " + file));
    }

    /** Returns the URL of the database that the latest {@code make run} in {@code directory} used. */
    private static String findOrStartDatabase(Path directory) {
        Map<String, String> variables = DataDirectory.readEnvFile(directory);
        String recordedUrl = variables.get("DATABASE_URL");
        if (recordedUrl != null
                && (VariableOrigin.detectOrigin("DATABASE_URL", variables) != VariableOrigin.GENERATED
                        || DataDirectory.isLocked(directory))) {
            return recordedUrl;
        }
        if (!DataDirectory.containsDatabase(directory)) {
            throw new LauncherException("DATA_DIR " + directory + " contains no database");
        }
        return LocalPostgres.startPersistent(DataDirectory.acquire(directory).getPostgresDirectory())
                .getUrl();
    }
}
