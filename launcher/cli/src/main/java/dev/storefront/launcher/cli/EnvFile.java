package dev.storefront.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes {@code NAME=value} lines that a shell can source. Values are quoted only if a shell needs it. */
final class EnvFile {
    /** An assignment expands no globs, so the {@code ?} of a URL is literal. zsh expands a leading {@code =}. */
    private static final Pattern NEEDS_QUOTING = Pattern.compile("[\\s|&;<>()$`\\\\\"']|(?:^|:)[~=]");

    private static final Pattern ASSIGNMENT = Pattern.compile("(\\w+)=(?:'((?:[^']++|'\\\\'')*+)'|([^\n]*))\n");
    private static final String ESCAPED_QUOTE = "'\\''";

    private EnvFile() {}

    /** Returns no variables if {@code file} does not exist. */
    static Map<String, String> readVariables(Path file) {
        var variables = new LinkedHashMap<String, String>();
        try {
            Matcher assignment =
                    ASSIGNMENT.matcher(Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "");
            while (assignment.find()) {
                String quoted = assignment.group(2);
                variables.put(
                        assignment.group(1), quoted == null ? assignment.group(3) : quoted.replace(ESCAPED_QUOTE, "'"));
            }
        } catch (IOException e) {
            throw new LauncherException("cannot read " + file, e);
        }
        return variables;
    }

    static void writeVariables(Path file, Map<String, String> variables) {
        var content = new StringBuilder();
        variables.forEach((name, value) -> content.append(name + "=" + quoteValue(value) + "\n"));
        Secrets.writePrivateFile(file, content.toString());
    }

    private static String quoteValue(String value) {
        return NEEDS_QUOTING.matcher(value).find() ? "'" + value.replace("'", ESCAPED_QUOTE) + "'" : value;
    }
}
