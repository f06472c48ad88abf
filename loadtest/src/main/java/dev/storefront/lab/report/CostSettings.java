package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.environment.EnvironmentVariables;

/** The requirement and the prices that a report's costs start with. Prices are in dollars an hour. */
public record CostSettings(
        @JsonProperty("rate") int rate,
        @JsonProperty("p99Millis") double p99Millis,
        @JsonProperty("cpuHourPrice") double cpuHourPrice,
        @JsonProperty("gibHourPrice") double gibHourPrice) {

    public static CostSettings from(EnvironmentVariables environment) {
        return new CostSettings(
                environment.getCount("COST_RATE", 20_000),
                getDecimal(environment, "COST_P99_MS", "100"),
                getDecimal(environment, "CPU_HOUR_PRICE", "0.04"),
                getDecimal(environment, "GIB_HOUR_PRICE", "0.005"));
    }

    private static double getDecimal(EnvironmentVariables environment, String name, String defaultValue) {
        String value = environment.getString(name).orElse(defaultValue);
        if (!value.matches("\\d{1,6}(\\.\\d+)?|\\.\\d+")) {
            throw EnvironmentVariables.createInvalidValueError(name, value, "a number such as " + defaultValue);
        }
        return Double.parseDouble(value);
    }
}
