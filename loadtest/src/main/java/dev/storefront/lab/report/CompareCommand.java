package dev.storefront.lab.report;

import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.launcher.LauncherException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "compare",
        description = "Compare two result directories. Exits with 1 on a regression, and with 2 on a usage error.",
        exitCodeOnExecutionException = CommandLine.ExitCode.USAGE)
public final class CompareCommand implements Callable<Integer> {
    @CommandLine.Parameters(index = "0", arity = "0..1", paramLabel = "BEFORE", defaultValue = "${env:BEFORE:-}")
    String before = "";

    @CommandLine.Parameters(index = "1", arity = "0..1", paramLabel = "AFTER", defaultValue = "${env:AFTER:-}")
    String after = "";

    @CommandLine.Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            defaultValue = "${env:THRESHOLD:-}",
            description = "The largest change that is not a regression. Default: THRESHOLD, or "
                    + Comparison.DEFAULT_THRESHOLD + ".")
    String threshold = "";

    @CommandLine.Option(names = "--markdown", paramLabel = "FILE", description = "Also write the Markdown to FILE.")
    @Nullable
    Path markdownFile;

    @CommandLine.Option(names = "--json", paramLabel = "FILE", description = "Also write JSON to FILE.")
    @Nullable
    Path jsonFile;

    @Override
    public Integer call() {
        try {
            return compareDirectories();
        } catch (LauncherException e) {
            // The shared handler exits with 1, which here means a regression.
            System.err.println(e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
    }

    private int compareDirectories() {
        if (before.isEmpty() || after.isEmpty()) {
            throw new LauncherException("specify two result directories, as arguments or in BEFORE and AFTER");
        }
        Comparison comparison = Comparison.of(
                new ResultDirectory(Path.of(before)).readRuns(),
                new ResultDirectory(Path.of(after)).readRuns(),
                Comparison.parseThreshold(threshold.isBlank() ? Comparison.DEFAULT_THRESHOLD : threshold));
        System.out.print(comparison.toMarkdown());
        writeIfRequested(markdownFile, comparison.toMarkdown());
        writeIfRequested(jsonFile, comparison.toJson());
        return comparison.getExitCode();
    }

    private static void writeIfRequested(@Nullable Path file, String text) {
        if (file != null) {
            new ResultDirectory(Path.of("")).writeFile(file.toString(), text);
        }
    }
}
