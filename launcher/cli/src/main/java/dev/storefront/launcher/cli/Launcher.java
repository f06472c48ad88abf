package dev.storefront.launcher.cli;

import picocli.CommandLine.Command;

/** The entry point of bin/launcher. */
@Command(
        name = "launcher",
        description = "Runs the storefront as local processes.",
        subcommands = {RunCommand.class, BackupCommand.class, RestoreCommand.class})
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) {
        System.exit(CommandLines.create(new Launcher()).execute(args));
    }
}
