package dev.storefront.api.settings;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Creates the Spring environment, and validates values with messages that name the environment variable. */
public final class Settings {
    private Settings() {}

    /** An empty variable counts as unset, because Compose passes unset variables through as empty. */
    public static ConfigurableEnvironment createEnvironment(Map<String, String> variables) {
        Map<String, Object> nonEmpty = new HashMap<>();
        variables.forEach((name, value) -> {
            if (!value.isBlank()) {
                // Escaped so that the binder does not resolve a placeholder inside a password or token.
                nonEmpty.put(name, value.strip().replace("${", "\\${"));
            }
        });
        String sourceName = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        ConfigurableEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().replace(sourceName, new SystemEnvironmentPropertySource(sourceName, nonEmpty));
        return environment;
    }

    /** Binds one properties record without an application context. */
    public static <T> T bindProperties(Map<String, String> variables, Class<T> type) {
        return Binder.get(createEnvironment(variables)).bindOrCreate("", type);
    }

    public static void requireServerUrl(String variable, String url) {
        if (url.isEmpty()) {
            throw new StartupException(variable + " is not set; 'make run' starts the servers and sets it");
        }
    }

    public static void requireRange(String variable, @Nullable Integer value, int min, int max) {
        if (value != null && (value < min || value > max)) {
            throw invalid(variable, value, "an integer from " + min + " to " + max);
        }
    }

    public static void requireMatch(String variable, String value, String regex, String expected) {
        if (!value.matches(regex)) {
            throw invalid(variable, value, expected);
        }
    }

    /** The message repeats {@code value}, which therefore must not be a secret. */
    public static StartupException invalid(String variable, Object value, String expected) {
        return new StartupException(variable + " is '" + value + "'; expected " + expected);
    }
}
