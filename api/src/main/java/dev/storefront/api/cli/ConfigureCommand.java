package dev.storefront.api.cli;

import dev.storefront.api.database.DatabaseProperties;
import dev.storefront.api.httpclient.UpstreamProperties;
import dev.storefront.api.settings.Settings;
import dev.storefront.api.settings.StartupException;
import dev.storefront.api.shop.ShopProperties;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.shop.ShopSettingsResolver;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "configure",
        description = "Store the CURRENCY, TAX_RATES, DEFAULT_REGION, PRICES_INCLUDE_TAX and TIME_ZONE that are set in"
                + " the environment. Running instances apply them within a second.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConfigureCommand implements Runnable {
    private final Map<String, String> variables;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--force",
            description =
                    "Change CURRENCY or PRICES_INCLUDE_TAX although the shop has products. No price is converted.")
    boolean force;

    ConfigureCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    static ShopSettingsResolver createResolver(Map<String, String> variables, Consumer<String> changeLog) {
        return Settings.bindProperties(variables, ShopProperties.class)
                .createResolver(Settings.bindProperties(variables, UpstreamProperties.class), changeLog);
    }

    @Override
    public void run() {
        DatabaseUrl url =
                Settings.bindProperties(variables, DatabaseProperties.class).parseUrl();
        List<String> changes = new ArrayList<>();
        try {
            createResolver(variables, changes::add).resolveSettings(url, force);
        } catch (SQLException e) {
            throw StartupException.forSqlError(
                    "Cannot configure the database at " + url, e.getSQLState(), e.getMessage());
        }
        PrintWriter output = spec.commandLine().getOut();
        output.println(changes.isEmpty() ? "No setting changed" : String.join(System.lineSeparator(), changes));
    }
}
