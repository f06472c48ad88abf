package dev.storefront.lab;

import dev.storefront.lab.bench.BenchCommand;
import dev.storefront.lab.chaos.ChaosCommand;
import dev.storefront.lab.orders.BenchOrdersCommand;
import dev.storefront.lab.parity.ParityCommand;
import dev.storefront.lab.regression.BenchCompareCommand;
import dev.storefront.lab.report.CompareCommand;
import dev.storefront.lab.report.ReportCommand;
import dev.storefront.lab.shop.BenchShopCommand;
import dev.storefront.lab.target.ApiCommand;
import dev.storefront.launcher.cli.CommandLines;
import dev.storefront.launcher.cli.RunCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "lab",
        description = "Runs, validates and benchmarks the storefront.",
        subcommands = {
            RunCommand.class,
            ApiCommand.class,
            BenchShopCommand.class,
            ChaosCommand.class,
            ParityCommand.class,
            BenchCommand.class,
            BenchCompareCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            BenchOrdersCommand.class,
        })
public final class Lab {
    private Lab() {}

    public static void main(String[] args) {
        System.exit(createCommandLine().execute(args));
    }

    public static CommandLine createCommandLine() {
        return CommandLines.create(new Lab());
    }
}
