package dev.storefront.launcher;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** Extracts the server executables from their Maven artifacts, once, into the user's cache directory. */
final class BinaryExtractor {
    /** Must equal the version in pom.xml. Existing data directories require major version 17. */
    static final String POSTGRES_VERSION = "17.12.0";

    private BinaryExtractor() {}

    /** Returns the directory that contains initdb and postgres. */
    static Path extractPostgres() {
        String archiveName =
                "postgres-" + (Platform.IS_MACOS ? "darwin" : "linux") + (Platform.IS_ARM64 ? "-arm_64" : "-x86_64");
        return extractOnce(archiveName + "-" + POSTGRES_VERSION, archiveName + ".txz", BinaryExtractor::extractTar)
                .resolve("bin");
    }

    /** Prefers an installed server, because the bundled version is old. */
    static Path findRedis() {
        return Platform.findExecutable("redis-server")
                .or(() -> Platform.findExecutable("valkey-server"))
                .orElseGet(BinaryExtractor::extractRedis);
    }

    static Path extractRedis() {
        String resourceName = Platform.IS_MACOS
                ? "redis-server-6.2.6-v5-darwin-" + (Platform.IS_ARM64 ? "arm64" : "amd64")
                : Platform.IS_ARM64 ? "redis-server-6.2.7-linux-arm64" : "redis-server-6.2.6-v5-linux-amd64";
        return extractOnce(
                        resourceName,
                        resourceName,
                        (input, directory) -> writeExecutable(input, directory.resolve("redis-server")))
                .resolve("redis-server");
    }

    private interface Extractor {
        void extract(InputStream input, Path directory) throws IOException;
    }

    private static synchronized Path extractOnce(String name, String resource, Extractor extractor) {
        String cacheHome = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path cacheDirectory = (cacheHome.isEmpty()
                        ? Path.of(System.getProperty("user.home"), ".cache")
                        : Path.of(cacheHome))
                .toAbsolutePath()
                .resolve("storefront");
        Path directory = cacheDirectory.resolve(name);
        if (Files.isDirectory(directory)) {
            return directory;
        }
        Path stagingDirectory =
                cacheDirectory.resolve(name + "." + ProcessHandle.current().pid());
        try (InputStream input = BinaryExtractor.class.getResourceAsStream("/" + resource)) {
            if (input == null) {
                throw new LauncherException("this build has no " + resource + "; rebuild it on this machine");
            }
            extractor.extract(new BufferedInputStream(input), Files.createDirectories(stagingDirectory));
            Files.move(stagingDirectory, directory, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(directory)) { // Otherwise another process extracted it concurrently.
                throw new LauncherException(
                        "cannot extract into " + cacheDirectory + " (set XDG_CACHE_HOME to change the directory)", e);
            }
        } finally {
            Directories.deleteRecursively(stagingDirectory);
        }
        return directory;
    }

    private static void extractTar(InputStream input, Path directory) throws IOException {
        var tar = new TarArchiveInputStream(new XZInputStream(input));
        for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            if (entry.isDirectory()) {
                continue;
            }
            Path path = entry.resolveIn(directory);
            Files.createDirectories(path.getParent());
            if (entry.isSymbolicLink()) {
                Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
            } else {
                writeExecutable(tar, path);
            }
        }
    }

    private static void writeExecutable(InputStream input, Path path) throws IOException {
        Files.copy(input, path);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
