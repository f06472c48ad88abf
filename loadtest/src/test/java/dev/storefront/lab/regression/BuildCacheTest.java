package dev.storefront.lab.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses a real repository, whose Makefile only logs the goal that was built. */
class BuildCacheTest {
    private static final String LEGACY_MAKEFILE = "build:\n\t@echo $@ >>build.log\n";

    @TempDir
    Path repository;

    @TempDir
    Path cacheDirectory;

    @BeforeEach
    void createRepository() {
        runScript("git init --quiet");
    }

    @Test
    void reusesExportOfCommittedFilesAndLeavesWorkingTreeUnchanged() throws IOException {
        BaseRevision revision = commitMakefile(LEGACY_MAKEFILE);
        Files.writeString(repository.resolve("Makefile"), "uncommitted");

        Path root = getOrBuild(revision);

        assertThat(getOrBuild(revision)).isEqualTo(root);
        assertThat(root.resolve("build.log")).hasContent("build\nbuild");
        assertThat(runScript("git status --porcelain")).isEqualTo("M Makefile");
    }

    @Test
    void buildsOnlyServiceWhenCommitHasThatGoal() throws IOException {
        Path root = getOrBuild(commitMakefile(LEGACY_MAKEFILE + "build-service:\n\t@echo $@ >>build.log\n"));

        assertThat(root.resolve("build.log")).hasContent("build-service");
    }

    @Test
    void deletesExportAfterFailedBuild() throws IOException {
        BaseRevision revision = commitMakefile("build:\n\t@false\n");

        assertThatThrownBy(() -> getOrBuild(revision))
                .hasMessage("the build of BASE " + revision.getShortId() + " failed (exit status 2)");
        assertThat(cacheDirectory.resolve(revision.commitId())).doesNotExist();
    }

    @Test
    void evictsLeastRecentlyUsedCommit() throws IOException {
        var revisions = new ArrayList<BaseRevision>();
        for (int index = 0; index < BuildCache.MAX_COMMIT_COUNT; index++) {
            revisions.add(commitMakefile(LEGACY_MAKEFILE + "# " + index));
            getOrBuild(revisions.getLast());
        }
        Path reusedRoot = getOrBuild(revisions.getFirst());

        getOrBuild(commitMakefile(LEGACY_MAKEFILE));

        assertThat(reusedRoot).exists();
        assertThat(cacheDirectory.resolve(revisions.get(1).commitId())).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "HEAD~1", "HEAD:Makefile", "HEAD..HEAD", "^HEAD", "--all", "two words"})
    void rejectsBaseThatIsNotCommit(String base) throws IOException {
        commitMakefile(LEGACY_MAKEFILE);

        assertThatThrownBy(() -> BaseRevision.resolve(repository, base))
                .isInstanceOf(LauncherException.class)
                .hasMessageStartingWith("BASE has \"" + base + "\"; expected a commit");
    }

    @Test
    void namesFileThatCommitLacks() throws IOException {
        BaseRevision revision = commitMakefile(LEGACY_MAKEFILE);

        revision.requireFile("Makefile", "so it cannot run");
        assertThatThrownBy(() -> revision.requireFile("bin/lab", "so it cannot run"))
                .hasMessage("BASE " + revision.getShortId() + " has no bin/lab, so it cannot run");
    }

    private Path getOrBuild(BaseRevision revision) throws IOException {
        try (var cache = new BuildCache(cacheDirectory)) {
            return cache.getOrBuild(revision);
        }
    }

    private BaseRevision commitMakefile(String content) throws IOException {
        Files.writeString(repository.resolve("Makefile"), content);
        runScript("git add . && git -c user.name=Test -c user.email=test@example.com"
                + " commit --quiet --no-gpg-sign --message=Change");
        return BaseRevision.resolve(repository, "HEAD");
    }

    private String runScript(String script) {
        return ProcessSpec.ofShellScript("git", script)
                .withDirectory(repository)
                .readOutput();
    }
}
