package dev.storefront.store.shop;

import static java.util.stream.Collectors.joining;

import dev.storefront.store.DatabaseUrl;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The one place where stated settings replace stored ones. Blocking. A rejected value throws
 * {@link InvalidSettingException} and stores nothing.
 *
 * @param usesTaxService whether this process has an upstream tax service
 * @param changeLog receives one line for each changed setting, after the commit
 */
public record ShopSettingsResolver(SettingValues stated, boolean usesTaxService, Consumer<String> changeLog) {
    public static final ShopSettingsResolver NOTHING_STATED =
            new ShopSettingsResolver(SettingValues.NONE, false, _ -> {});

    /** Changing one of these changes the meaning of every stored price. */
    private static final List<String> PRICE_UNIT_VARIABLES = List.of("CURRENCY", "PRICES_INCLUDE_TAX");

    /** Run {@code logChanges} after the commit. */
    public record Resolution(ShopSettings settings, Runnable logChanges) {}

    private record StoredRow(SettingValues values, String pricingDigest, boolean demo, boolean hasProducts) {}

    /**
     * Stores the stated values in a transaction of its own. The resulting settings must be sufficient to price a cart.
     *
     * @param force allows a shop with products to change its currency, or whether its prices include tax
     */
    public ShopSettings resolveSettings(DatabaseUrl url, boolean force) throws SQLException {
        try (Connection connection = url.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            Resolution resolution = storeStatedValues(connection, force);
            resolution.settings().validateForPricing(usesTaxService);
            connection.commit();
            resolution.logChanges().run();
            return resolution.settings();
        }
    }

    /** Stores the stated values in the caller's transaction. An import may precede the first {@code TAX_RATES}. */
    public Resolution resolveForImport(Connection transaction) throws SQLException {
        Resolution resolution = storeStatedValues(transaction, false);
        boolean hasRates = !resolution.settings().taxRates().getRegions().isEmpty();
        if (!stated.equals(SettingValues.NONE) && (hasRates || usesTaxService)) {
            resolution.settings().validateForPricing(usesTaxService);
        }
        return resolution;
    }

    private Resolution storeStatedValues(Connection transaction, boolean force) throws SQLException {
        // Locks only to write, so that a start with unchanged settings does not wait for a running import.
        StoredRow previous = readRow(transaction);
        if (previous.demo()) {
            throw new InvalidSettingException(
                    "This database contains the demo catalog, which reads its settings from the environment only");
        }
        StoredRow current = previous;
        if (!mergeValues(previous).equals(previous.values())) {
            try (Statement statement = transaction.createStatement()) {
                statement.execute("select from shop for update");
            }
            previous = readRow(transaction);
            SettingValues values = mergeValues(previous);
            // Rejects a malformed value before a check constraint does.
            ShopSettings.parseValues(values, null);
            if (previous.hasProducts() && !force) {
                requireSamePriceUnit(previous.values());
            }
            writeValues(transaction, values);
            current = readRow(transaction);
        }
        List<String> changes = describeChanges(previous.values());
        return new Resolution(
                ShopSettings.parseValues(current.values(), current.pricingDigest()), () -> changes.forEach(changeLog));
    }

    private SettingValues mergeValues(StoredRow row) {
        return stated.withFallback(row.values()).withFallback(SettingValues.INITIAL);
    }

    private void requireSamePriceUnit(SettingValues stored) {
        Map<String, String> statedVariables = stated.toVariables();
        for (String variable : PRICE_UNIT_VARIABLES) {
            String storedValue = stored.toVariables().get(variable);
            String statedValue = statedVariables.get(variable);
            if (storedValue != null && statedValue != null && !storedValue.equals(statedValue)) {
                throw new InvalidSettingException(variable + " is '" + statedValue
                        + "', but this shop's products are priced with " + variable + "=" + storedValue + ": unset "
                        + variable + " to keep that. To change it, which converts no price, run this with the shop's"
                        + " DATABASE_URL (for 'make run': start without " + variable + " and source DATA_DIR/env): "
                        + formatAssignments(statedVariables) + " bin/storefront configure --force");
            }
        }
    }

    private List<String> describeChanges(SettingValues stored) {
        Map<String, String> storedVariables = stored.toVariables();
        return stated.toVariables().entrySet().stream()
                .filter(entry -> !entry.getValue().equals(storedVariables.get(entry.getKey())))
                .map(entry -> "Stored " + entry.getKey() + "=" + entry.getValue() + ", replacing "
                        + storedVariables.getOrDefault(entry.getKey(), "the default"))
                .toList();
    }

    /** Quotes each value where a shell requires it. */
    public static String formatAssignments(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + quoteShellWord(entry.getValue()))
                .collect(joining(" "));
    }

    public static String quoteShellWord(String word) {
        return word.matches("[\\w=:,./+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static StoredRow readRow(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select " + SettingValues.COLUMNS
                        + ", pricing_digest, kind is not distinct from 'demo', exists (select from products)"
                        + " from shop limit 1")) {
            row.next();
            SettingValues values = new SettingValues(
                    row.getString(1), row.getString(2), row.getString(3), (Boolean) row.getObject(4), row.getString(5));
            return new StoredRow(values, row.getString(6), row.getBoolean(7), row.getBoolean(8));
        }
    }

    private static void writeValues(Connection connection, SettingValues values) throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("update shop set (" + SettingValues.COLUMNS + ") = (?, ?, ?, ?, ?)")) {
            statement.setString(1, values.currency());
            statement.setString(2, values.taxRates());
            statement.setString(3, values.defaultRegion());
            statement.setObject(4, values.pricesIncludeTax());
            statement.setString(5, values.timeZone());
            statement.execute();
        }
    }
}
