package dev.storefront.launcher.cli;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import dev.storefront.store.backup.BackupException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The picocli configuration that bin/launcher and bin/lab share: help, and errors without stack traces. */
public final class CommandLines {
    private CommandLines() {}

    public static CommandLine create(Object rootCommand) {
        var commandLine = new CommandLine(rootCommand);
        commandLine
                .getCommandSpec()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .scopeType(ScopeType.INHERIT)
                        .description("Show this help.")
                        .build());
        return commandLine
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(CommandLines::reportUsageError)
                .setExecutionExceptionHandler(CommandLines::reportExecutionError);
    }

    private static int reportUsageError(ParameterException exception, String[] args) {
        CommandLine command = exception.getCommandLine();
        command.getErr().println(exception.getMessage());
        if (args.length == 0) {
            command.usage(command.getErr());
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int reportExecutionError(Exception exception, CommandLine command, ParseResult parseResult)
            throws Exception {
        if (ShutdownHooks.isShuttingDown()) {
            return CommandLine.ExitCode.SOFTWARE; // A shutdown hook stopped a server that the command was using.
        }
        if (!(exception instanceof LauncherException || exception instanceof BackupException)) {
            throw exception;
        }
        command.getErr().println(exception.getMessage());
        return CommandLine.ExitCode.SOFTWARE;
    }
}
