package dev.storefront.store.shop;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The unparsed shop settings that a process states or that the database stores. Null means not stated. */
public record SettingValues(
        @Nullable String currency,
        @Nullable String taxRates,
        @Nullable String defaultRegion,
        @Nullable Boolean pricesIncludeTax,
        @Nullable String timeZone) {
    public static final SettingValues NONE = new SettingValues(null, null, null, null, null);

    /** The values of a new shop, in which only the currency is fixed without being stated. */
    static final SettingValues INITIAL = new SettingValues(ShopSettings.DEFAULT_CURRENCY, null, null, null, null);

    /** The columns of {@code shop}, in component order. */
    static final String COLUMNS = "currency, tax_rates, default_region, prices_include_tax, time_zone";

    /** Takes each value that is null here from {@code fallback}. */
    SettingValues withFallback(SettingValues fallback) {
        return new SettingValues(
                currency != null ? currency : fallback.currency,
                taxRates != null ? taxRates : fallback.taxRates,
                defaultRegion != null ? defaultRegion : fallback.defaultRegion,
                pricesIncludeTax != null ? pricesIncludeTax : fallback.pricesIncludeTax,
                timeZone != null ? timeZone : fallback.timeZone);
    }

    /** Returns the stated values by environment variable. */
    public Map<String, String> toVariables() {
        Map<String, String> variables = new LinkedHashMap<>();
        putIfStated(variables, "CURRENCY", currency);
        putIfStated(variables, "TAX_RATES", taxRates);
        putIfStated(variables, "DEFAULT_REGION", defaultRegion);
        putIfStated(variables, "PRICES_INCLUDE_TAX", pricesIncludeTax);
        putIfStated(variables, "TIME_ZONE", timeZone);
        return variables;
    }

    private static void putIfStated(Map<String, String> variables, String name, @Nullable Object value) {
        if (value != null) {
            variables.put(name, value.toString());
        }
    }
}
