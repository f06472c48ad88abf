package dev.storefront.lab.regression;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.ProcessSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A commit of {@code repository}. Nothing here writes to the repository's index, references or working tree. */
record BaseRevision(Path repository, String commitId) {
    private static final int SHORT_ID_LENGTH = 12;

    static BaseRevision resolve(Path repository, String revision) {
        if (Platform.findExecutable("git").isEmpty()) {
            throw new LauncherException("bench-compare needs git on the PATH");
        }
        // Outside a repository, this fails with git's own explanation.
        runGit(repository, "rev-parse", "--git-dir");
        String commitId;
        try {
            // A warning about an ambiguous name may precede the id.
            commitId = runGit(repository, "rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
                    .replaceFirst("(?s).*\\n", "");
        } catch (LauncherException _) {
            commitId = "";
        }
        if (!commitId.matches("\\p{XDigit}+")) {
            throw EnvironmentVariables.createInvalidValueError(
                    "BASE",
                    revision,
                    "a commit, branch or tag of this repository (a shallow clone may need git fetch)");
        }
        return new BaseRevision(repository, commitId);
    }

    String getShortId() {
        return commitId.substring(0, SHORT_ID_LENGTH);
    }

    /** Throws unless the commit contains {@code path}. {@code purpose} completes the error message. */
    void requireFile(String path, String purpose) {
        if (runGit(repository, "ls-tree", "--name-only", commitId, "--", path).isEmpty()) {
            throw new LauncherException("BASE " + getShortId() + " has no " + path + ", " + purpose);
        }
    }

    /** Writes the commit's files to {@code directory}. */
    void exportFiles(Path directory) {
        String archive = Directories.createPrivateDirectory(directory)
                .resolve(commitId + ".tar")
                .toString();
        runGit(repository, "archive", "--output=" + archive, commitId);
        ProcessSpec.of("tar", "sh", "-c", "tar -xf \"$1\" && rm \"$1\"", "sh", archive)
                .withDirectory(directory)
                .run();
    }

    private static String runGit(Path repository, String... arguments) {
        var command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        return ProcessSpec.of("git " + arguments[0], command)
                .withDirectory(repository)
                .readOutput();
    }
}
