package dev.storefront.lab.environment;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Removes secrets from text that is stored in results. A secret is recognized by its name or its position in a URL. */
final class Redaction {
    private static final String REPLACEMENT = "<redacted>";
    private static final String SECRET_NAME =
            "(?i)[\\w.-]*(?:token|secret|password|passwd|passphrase|credential|(?:api|access|private)key)[\\w.-]*"
                    + "|(?:[\\w.-]*[_.-])?(?:key|pass|pwd|auth|dsn)(?:[_.-][\\w.-]*)?";
    private static final Pattern SECRET_ASSIGNMENT =
            Pattern.compile("(?<![\\w.-])((?:" + SECRET_NAME + ")=)(?:\"[^\"]*\"|'[^']*'|[^\\s&]+)");
    private static final Pattern URL_USER_INFO = Pattern.compile("(?<=://)[^\\s/]+(?=@)");

    private Redaction() {}

    static Map<String, String> redactVariables(Map<String, String> variables) {
        var redacted = new TreeMap<>(variables);
        redacted.replaceAll((name, value) -> name.matches(SECRET_NAME) ? REPLACEMENT : redactText(value));
        return redacted;
    }

    static String redactText(String text) {
        return SECRET_ASSIGNMENT
                .matcher(URL_USER_INFO.matcher(text).replaceAll(REPLACEMENT))
                .replaceAll("$1" + REPLACEMENT);
    }
}
