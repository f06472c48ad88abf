package dev.storefront.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;

/** Creates and deletes directories. Returned paths have their symbolic links resolved. */
public final class Directories {
    private Directories() {}

    /** Creates {@code directory} with mode 0700, unless it exists. */
    public static Path createPrivateDirectory(Path directory) {
        try {
            var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
            return (Files.isDirectory(directory) ? directory : Files.createDirectories(directory, ownerOnly))
                    .toRealPath();
        } catch (IOException e) {
            throw new LauncherException("cannot create directory " + directory, e);
        }
    }

    public static Path createTemporaryDirectory(String purpose) {
        try {
            return Files.createTempDirectory("storefront-" + purpose + "-").toRealPath();
        } catch (IOException e) {
            throw new LauncherException("cannot create a temporary directory", e);
        }
    }

    public static void deleteRecursively(Path directory) {
        try {
            if (Files.exists(directory)) {
                PathUtils.deleteDirectory(directory);
            }
        } catch (IOException e) {
            throw new LauncherException("cannot delete " + directory, e);
        }
    }
}
