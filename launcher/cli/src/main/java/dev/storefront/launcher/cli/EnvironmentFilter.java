package dev.storefront.launcher.cli;

import dev.storefront.launcher.LauncherException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Removes the variables that a shell exported from an env file, so that each data directory uses its own servers. */
final class EnvironmentFilter {
    /** The Makefile lists the variables on make's command line here. They are always the user's choice. */
    static final String EXPLICIT_VARIABLES = "STOREFRONT_EXPLICIT_VARIABLES";

    private EnvironmentFilter() {}

    static RunSettings readSettings() {
        return filterEnvironment(System.getenv(), System.out::println);
    }

    /** An ignored variable is empty in the result. */
    static RunSettings filterEnvironment(Map<String, String> environment, Consumer<String> noticeListener) {
        var settings = new RunSettings(environment);
        Path directory = settings.getDataDirectory();
        Map<String, String> ownVariables = DataDirectory.readEnvFile(directory);
        List<String> explicitNames =
                List.of(environment.getOrDefault(EXPLICIT_VARIABLES, "").split(" +"));
        var filtered = new HashMap<>(environment);
        var ignoredNames = new ArrayList<String>();
        for (String name : VariableOrigin.VARIABLE_NAMES) {
            String value = environment.getOrDefault(name, "");
            if (value.isEmpty() || explicitNames.contains(name)) {
                continue;
            }
            boolean isOwnValue = value.equals(ownVariables.get(name));
            boolean ignored = switch (VariableOrigin.detectOrigin(name, environment)) {
                case GENERATED -> true;
                case RECORDED -> !isOwnValue;
                case UNKNOWN -> {
                    if (!isOwnValue && name.equals("DATABASE_URL")) {
                        throw new LauncherException("DATABASE_URL may come from the env file of another data directory;"
                                + " unset it, or pass DATABASE_URL=... as an argument of make to use it for "
                                + directory);
                    }
                    yield !isOwnValue;
                }
                // Even if the user exported it alone, the address of an own server is obsolete: ports change at each
                // start.
                case USER ->
                    !name.equals("ADMIN_TOKEN")
                            && (DataDirectory.isOwnPostgresUrl(directory, value)
                                    || (isOwnValue
                                            && VariableOrigin.detectOrigin(name, ownVariables)
                                                    == VariableOrigin.GENERATED));
            };
            if (ignored) {
                filtered.put(name, "");
                ignoredNames.add(name);
            }
        }
        if (!ignoredNames.isEmpty()) {
            noticeListener.accept("Ignoring " + String.join(", ", ignoredNames)
                    + ", exported from an env file; to use one, pass it as an argument of make");
        }
        return new RunSettings(filtered);
    }
}
