package dev.storefront.launcher.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.Secrets;
import dev.storefront.launcher.ShutdownHooks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** DATA_DIR, locked by one command at a time. The kernel releases the lock when its holder exits. */
final class DataDirectory {
    private static final String LOCK_FILE = "lock";
    private static final String ENV_FILE = "env";
    private static final String POSTGRES_DIRECTORY = "postgres";

    private final Path path;
    private final FileChannel lockChannel;

    private DataDirectory(Path path) throws IOException {
        this.path = path;
        this.lockChannel = FileChannel.open(path.resolve(LOCK_FILE), CREATE, READ, WRITE);
    }

    static DataDirectory acquire(Path path) {
        try {
            var directory = new DataDirectory(Directories.createPrivateDirectory(path));
            directory.acquireLock();
            return directory;
        } catch (IOException | UncheckedIOException e) {
            throw new LauncherException("cannot use DATA_DIR " + path, e);
        }
    }

    /** Must not be called after {@link #acquire}: closing any channel of the file releases this process's lock. */
    static boolean isLocked(Path path) {
        try (var channel = FileChannel.open(path.resolve(LOCK_FILE), CREATE, WRITE)) {
            return channel.tryLock() == null;
        } catch (IOException e) {
            throw new LauncherException("cannot use DATA_DIR " + path, e);
        }
    }

    static Map<String, String> readEnvFile(Path path) {
        return EnvFile.readVariables(path.resolve(ENV_FILE));
    }

    static boolean containsDatabase(Path path) {
        return LocalPostgres.containsCluster(path.resolve(POSTGRES_DIRECTORY));
    }

    static boolean isOwnPostgresUrl(Path path, String url) {
        return LocalPostgres.isUrlOfCluster(path.resolve(POSTGRES_DIRECTORY), url);
    }

    Path getPostgresDirectory() {
        return path.resolve(POSTGRES_DIRECTORY);
    }

    Path getMockLogFile() {
        return path.resolve("mock.log");
    }

    Path getEnvFile() {
        return path.resolve(ENV_FILE);
    }

    String readOrCreateAdminToken() {
        return Secrets.readOrCreateSecret(path.resolve("admin-token"));
    }

    private void acquireLock() throws IOException {
        if (!tryLock()) {
            ByteBuffer bytes = ByteBuffer.allocate(18);
            lockChannel.read(bytes, 0);
            String holderPid = US_ASCII.decode(bytes.flip()).toString();
            // If the holder's make was killed, the holder is about to exit.
            boolean holderIsStopping =
                    holderPid.matches("[0-9]+") && !ParentProcessMonitor.isRunning(Long.parseLong(holderPid));
            if (!holderIsStopping || !Polling.waitUntil(Duration.ofSeconds(40), this::tryLock)) {
                throw new LauncherException("another make run, backup or restore (process " + holderPid + ") is using "
                        + path + "; stop it, or choose another directory with DATA_DIR=");
            }
        }
        lockChannel.truncate(0).write(US_ASCII.encode(Long.toString(ParentProcessMonitor.OWNER_PID)), 0);
        ShutdownHooks.register(lockChannel);
    }

    private boolean tryLock() {
        try {
            return lockChannel.tryLock() != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
