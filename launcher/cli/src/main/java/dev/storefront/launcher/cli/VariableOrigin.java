package dev.storefront.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Where the value of a server or token variable comes from. DATA_DIR/env records it in a marker variable beside each
 * value, with a checksum of that value, so a shell that sources the file exports the markers too, and a value that the
 * user sets afterwards no longer matches its marker.
 */
enum VariableOrigin {
    /** Set by the user. */
    USER,
    /** From an env file, for a server or token that the launcher created. */
    GENERATED,
    /** From an env file, for a value that the user gave to that data directory. */
    RECORDED,
    /** Either {@link #USER} or {@link #RECORDED}: the shell has sourced an env file of 0.1.0, which has no markers. */
    UNKNOWN;

    static final List<String> VARIABLE_NAMES =
            List.of("DATABASE_URL", "REDIS_URL", "ADMIN_TOKEN", "UPSTREAM_URL", "INVENTORY_URL");

    private static final String MARKER_PREFIX = "STOREFRONT_ORIGIN_";
    private static final String SECRET = "[0-9a-f]{40}";
    private static final String ADDRESS = "127\\.0\\.0\\.1:(?:1[5-9]|2[0-9]|3[01])[0-9]{3}";
    /** The values that 0.1.0 generated. */
    private static final Map<String, String> LEGACY_PATTERNS = Map.of(
            "DATABASE_URL", "postgres://storefront:" + SECRET + "@" + ADDRESS + "/storefront\\?sslmode=disable",
            "REDIS_URL", "redis://:" + SECRET + "@" + ADDRESS,
            "ADMIN_TOKEN", SECRET,
            "UPSTREAM_URL", "http://" + ADDRESS,
            "INVENTORY_URL", ADDRESS);

    /** Returns {@code values}, followed by their markers. */
    static Map<String, String> addMarkers(Map<String, String> values, Predicate<String> isSetByUser) {
        var variables = new LinkedHashMap<>(values);
        values.forEach((name, value) -> variables.put(
                MARKER_PREFIX + name, (isSetByUser.test(name) ? RECORDED : GENERATED).createMarker(value)));
        return variables;
    }

    /** {@code variables} is a process environment or the content of an env file. */
    static VariableOrigin detectOrigin(String name, Map<String, String> variables) {
        String value = variables.getOrDefault(name, "");
        String marker = variables.get(MARKER_PREFIX + name);
        if (marker != null) {
            return marker.equals(GENERATED.createMarker(value))
                    ? GENERATED
                    : marker.equals(RECORDED.createMarker(value)) ? RECORDED : USER;
        }
        // Every env file has a token and a Redis URL. A generated URL without them was selected deliberately.
        boolean containsEnvFile = !variables.getOrDefault("ADMIN_TOKEN", "").isEmpty()
                && !variables.getOrDefault("REDIS_URL", "").isEmpty()
                && (matchesLegacyPattern("DATABASE_URL", variables) || matchesLegacyPattern("REDIS_URL", variables));
        if (containsEnvFile && matchesLegacyPattern(name, variables)) {
            return GENERATED;
        }
        return containsEnvFile && !variables.containsKey(MARKER_PREFIX + "ADMIN_TOKEN") ? UNKNOWN : USER;
    }

    private static boolean matchesLegacyPattern(String name, Map<String, String> variables) {
        return Pattern.matches(LEGACY_PATTERNS.getOrDefault(name, "(?!)"), variables.getOrDefault(name, ""));
    }

    private String createMarker(String value) {
        var crc = new CRC32();
        crc.update(value.getBytes(UTF_8));
        return (this == GENERATED ? "generated:" : "recorded:") + HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
