package dev.storefront.api.settings;

import dev.storefront.store.shop.InvalidSettingException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ClassUtils;

/** A failure to start whose one-line message is sufficient for the operator. The message contains no secret. */
public final class StartupException extends RuntimeException {
    /** Undefined table and undefined column. */
    private static final List<String> OUTDATED_SCHEMA_STATES = List.of("42P01", "42703");

    public StartupException(String message) {
        super(message);
    }

    public static StartupException forSqlError(String failure, @Nullable String sqlState, @Nullable String message) {
        String cause = OUTDATED_SCHEMA_STATES.contains(String.valueOf(sqlState))
                ? "run 'bin/storefront migrate' first"
                : String.valueOf(message).replaceAll("\\s+", " ");
        return new StartupException(failure + ": " + cause);
    }

    /** The one-line explanation of {@code error}, or empty if the failure is unexpected and needs a stack trace. */
    public static Optional<String> findExplanation(Throwable error) {
        if (error instanceof StartupException || error instanceof InvalidSettingException) {
            return Optional.ofNullable(error.getMessage());
        }
        Optional<String> explanation = Optional.ofNullable(error.getCause()).flatMap(StartupException::findExplanation);
        if (explanation.isEmpty() && error instanceof BindException bindError) {
            return describeBindError(bindError);
        }
        return explanation;
    }

    private static Optional<String> describeBindError(BindException error) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(
                error.getTarget().getType().toClass());
        ConfigurationProperty property = error.getProperty();
        if (property != null && (type == Integer.class || type == Boolean.class)) {
            String variable =
                    property.getName().toString().toUpperCase(Locale.ROOT).replaceAll("[-.]", "_");
            String expected = type == Integer.class ? "an integer" : "true or false";
            return findExplanation(Settings.invalid(variable, property.getValue(), expected));
        }
        // The parsers in the store and cache modules name the variable in an IllegalArgumentException.
        return NestedExceptionUtils.getMostSpecificCause(error) instanceof IllegalArgumentException cause
                ? Optional.ofNullable(cause.getMessage())
                : Optional.empty();
    }
}
