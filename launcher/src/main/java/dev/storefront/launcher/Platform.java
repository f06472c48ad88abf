package dev.storefront.launcher;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The operating system, the CPU architecture and the installed executables. */
public final class Platform {
    static final boolean IS_MACOS = System.getProperty("os.name").startsWith("Mac");
    static final boolean IS_ARM64 = System.getProperty("os.arch").equals("aarch64");

    private Platform() {}

    /** Searches the directories in PATH. */
    public static Optional<Path> findExecutable(String name) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(directory -> Path.of(directory).resolve(name).toAbsolutePath())
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }
}
