package dev.storefront.lab.report;

import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.launcher.LauncherException;
import java.nio.file.Path;
import picocli.CommandLine;

@CommandLine.Command(name = "report", description = "Regenerate the report from a result directory.")
public final class ReportCommand implements Runnable {
    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "DIRECTORY",
            defaultValue = "${env:OUT:-}",
            description = "Default: OUT.")
    String directory = "";

    @Override
    public void run() {
        if (directory.isEmpty()) {
            throw new LauncherException("specify a result directory, as an argument or in OUT");
        }
        Report.write(new ResultDirectory(Path.of(directory)));
    }
}
