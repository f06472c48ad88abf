package dev.storefront.lab.environment;

import dev.storefront.launcher.LauncherException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Typed access to environment variables. Empty means unset, and an invalid value is reported with its name. */
public record EnvironmentVariables(Map<String, String> variables) {
    private static final Pattern DURATION_PATTERN = Pattern.compile("(\\d{1,5})([smh]?)");
    private static final Pattern SIZE_PATTERN = Pattern.compile("(?i)([1-9]\\d{0,7})([mg])b?");

    public Optional<String> getString(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public List<String> getList(String name, String defaultValue) {
        return Stream.of(getString(name).orElse(defaultValue).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
    }

    public int getCount(String name, int defaultValue) {
        return getString(name).map(value -> parseCount(name, value)).orElse(defaultValue);
    }

    public int getSeconds(String name, int defaultValue) {
        return getString(name).map(value -> parseSeconds(name, value)).orElse(defaultValue);
    }

    public int getMillis(String name, int defaultValue) {
        return getString(name)
                .map(value -> value.equals("0") ? 0 : parseCount(name, value))
                .orElse(defaultValue);
    }

    /** Returns those of {@code names} that are set, in the same order. */
    Map<String, String> selectVariables(List<String> names) {
        var selected = new LinkedHashMap<String, String>();
        names.forEach(name -> getString(name).ifPresent(value -> selected.put(name, value)));
        return selected;
    }

    public boolean getBoolean(String name, boolean defaultValue) {
        return getString(name)
                .map(value -> switch (value) {
                    case "1", "true" -> true;
                    case "0", "false" -> false;
                    default -> throw createInvalidValueError(name, value, "1 or 0");
                })
                .orElse(defaultValue);
    }

    public static int parseCount(String name, String value) {
        if (!value.matches("[1-9]\\d{0,7}")) {
            throw createInvalidValueError(name, value, "an integer from 1 to 99999999");
        }
        return Integer.parseInt(value);
    }

    static long parseMib(String name, String value) {
        Matcher matcher = SIZE_PATTERN.matcher(value);
        if (!matcher.matches()) {
            throw createInvalidValueError(name, value, "a size such as 512m or 2g");
        }
        return Long.parseLong(matcher.group(1)) * (matcher.group(2).equalsIgnoreCase("g") ? 1024 : 1);
    }

    public static int parseSeconds(String name, String value) {
        Matcher matcher = DURATION_PATTERN.matcher(value);
        if (!matcher.matches()) {
            throw createInvalidValueError(name, value, "a duration such as 30s or 2m");
        }
        return Integer.parseInt(matcher.group(1)) * Map.of("m", 60, "h", 3600).getOrDefault(matcher.group(2), 1);
    }

    public static LauncherException createInvalidValueError(String name, String value, String expected) {
        return new LauncherException(name + " has \"" + value + "\"; expected " + expected);
    }
}
