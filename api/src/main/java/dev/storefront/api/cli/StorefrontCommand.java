package dev.storefront.api.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.StorefrontApplication;
import dev.storefront.api.database.DatabaseProperties;
import dev.storefront.api.lifecycle.AotCacheTrainer;
import dev.storefront.api.settings.Settings;
import dev.storefront.api.settings.StartupException;
import dev.storefront.api.web.WebProperties;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.schema.SchemaMigrator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.boot.web.server.WebServerException;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "storefront",
        description = "Runs the storefront API. Settings are environment variables: see docs/configuration.md.")
public final class StorefrontCommand implements Runnable {
    private final Map<String, String> variables;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean helpRequested;

    private StorefrontCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    public static void main(String[] arguments) {
        // picocli's class files are too old for the AOT cache, so the long-running command starts without loading them.
        int exitCode = List.of(arguments).equals(List.of("serve"))
                ? serveDirectly()
                : createCommandLine(System.getenv()).execute(arguments);
        // After a successful 'serve' the server keeps the JVM running.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    public static CommandLine createCommandLine(Map<String, String> variables) {
        return new CommandLine(new StorefrontCommand(variables))
                .addSubcommand(new ImportCommand(variables))
                .addSubcommand(new ConfigureCommand(variables))
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((error, commandLine, _) -> reportFailure(error, commandLine.getErr()));
    }

    private static int serveDirectly() {
        try {
            new StorefrontCommand(System.getenv()).serve();
            return 0;
        } catch (RuntimeException e) {
            return reportFailure(e, new PrintWriter(System.err, true, UTF_8));
        }
    }

    private static int reportFailure(Exception error, PrintWriter log) {
        StartupException.findExplanation(error).ifPresentOrElse(log::println, () -> error.printStackTrace(log));
        log.flush();
        return 1;
    }

    @Override
    public void run() {
        serve();
    }

    @Command(name = "serve", description = "Serve the API (the default command).")
    void serve() {
        try {
            StorefrontApplication.createApplication(variables).run();
        } catch (RuntimeException e) {
            if (NestedExceptionUtils.getMostSpecificCause(e) instanceof IOException
                    && e.getCause() instanceof WebServerException) {
                WebProperties web = Settings.bindProperties(variables, WebProperties.class);
                throw new StartupException("Cannot listen on " + web.host() + ":" + web.port()
                        + ": the port is in use or not permitted; set PORT to another");
            }
            throw e;
        }
    }

    @Command(
            name = "migrate",
            description = "Update the database schema. DEMO_PRODUCTS above 0 adds the demo catalog to a new database.")
    void migrate() {
        DatabaseUrl url =
                Settings.bindProperties(variables, DatabaseProperties.class).parseUrl();
        Integer demoProductCount =
                Settings.bindProperties(variables, MigrationProperties.class).demoProductCount();
        try {
            SchemaMigrator.migrate(
                    url, demoProductCount == null ? OptionalInt.empty() : OptionalInt.of(demoProductCount));
        } catch (IllegalStateException e) {
            throw new StartupException(String.valueOf(e.getMessage()));
        }
    }

    @Command(name = "train", description = "Record the JVM's AOT cache, which shortens startup.")
    void train() throws IOException {
        AotCacheTrainer.runTraining();
    }

    record MigrationProperties(
            @Name("demo-products") @Nullable Integer demoProductCount) {
        MigrationProperties {
            Settings.requireRange("DEMO_PRODUCTS", demoProductCount, 0, 100_000_000);
        }
    }
}
