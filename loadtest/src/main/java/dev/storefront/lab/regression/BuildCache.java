package dev.storefront.lab.regression;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Built exports of base commits, one directory for each. It is locked while open, because eviction deletes them. */
final class BuildCache implements AutoCloseable {
    static final int MAX_COMMIT_COUNT = 3;

    /** Written after a successful build, and on each use. */
    private static final String MARKER_NAME = ".built";

    private final Path directory;
    private final FileChannel lockChannel;

    BuildCache(Path directory) throws IOException {
        this.directory = Directories.createPrivateDirectory(directory);
        lockChannel = FileChannel.open(this.directory.resolve("lock"), CREATE, WRITE);
        if (lockChannel.tryLock() == null) {
            lockChannel.close();
            throw new LauncherException("another bench-compare is using " + directory);
        }
    }

    /** Returns the root of the commit's export, in which the service and the mock are built. */
    Path getOrBuild(BaseRevision revision) throws IOException {
        Path root = directory.resolve(revision.commitId());
        if (Files.exists(root.resolve(MARKER_NAME))) {
            System.out.println("Using the cached build of " + revision.getShortId());
            runMake(revision, root); // It compiles nothing, but retrains the AOT cache if the JDK has changed.
        } else {
            exportAndBuild(revision, root);
        }
        Files.writeString(root.resolve(MARKER_NAME), revision.commitId() + "\n");
        evictLeastRecentlyUsed();
        return root;
    }

    private static void exportAndBuild(BaseRevision revision, Path root) throws IOException {
        System.out.println("Building " + revision.getShortId() + " in " + root);
        Directories.deleteRecursively(root);
        AutoCloseable cleanup = () -> Directories.deleteRecursively(root);
        ShutdownHooks.register(cleanup);
        try {
            revision.exportFiles(root);
            runMake(revision, root);
        } catch (IOException | RuntimeException e) {
            if (!ShutdownHooks.isShuttingDown()) {
                Directories.deleteRecursively(root);
                ShutdownHooks.unregister(cleanup);
            }
            throw e;
        }
        ShutdownHooks.unregister(cleanup);
    }

    private static void runMake(BaseRevision revision, Path root) throws IOException {
        // Older commits have only "build", which also builds their lab.
        String goal =
                Files.readString(root.resolve("Makefile")).contains("\nbuild-service:") ? "build-service" : "build";
        ProcessSpec.of("the build of BASE " + revision.getShortId(), "make", goal)
                .withDirectory(root)
                .withEnvironment(Project.JAVA_HOME_ENVIRONMENT)
                .withEnvironment(Map.of("MAKEFLAGS", "", "MAKELEVEL", "")) // Those of the make that started the lab.
                .run();
    }

    private void evictLeastRecentlyUsed() throws IOException {
        List<Path> evictedRoots;
        try (var entries = Files.list(directory)) {
            evictedRoots = entries.filter(Files::isDirectory)
                    .sorted(Comparator.comparingLong(
                            root -> -root.resolve(MARKER_NAME).toFile().lastModified()))
                    .skip(MAX_COMMIT_COUNT)
                    .toList();
        }
        evictedRoots.forEach(Directories::deleteRecursively);
    }

    @Override
    public void close() throws IOException {
        lockChannel.close();
    }
}
