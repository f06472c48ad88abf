package dev.storefront.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The checkout that this JVM runs from. */
public final class Project {
    /** Makes the project's other Java programs use this JVM's JDK. */
    public static final Map<String, String> JAVA_HOME_ENVIRONMENT =
            Map.of("JAVA_HOME", System.getProperty("java.home"));

    public static final int DEFAULT_DEMO_PRODUCT_COUNT = 10_000;

    private static final ScopedValue<Path> ROOT_OVERRIDE = ScopedValue.newInstance();

    private Project() {}

    public static Path getRoot() {
        return ROOT_OVERRIDE
                .orElse(Path.of(System.getProperty("storefront.root", "")))
                .toAbsolutePath()
                .normalize();
    }

    /** Calls {@code operation} with another checkout as this thread's root, so that it starts that one's programs. */
    public static <T> T callWithRoot(Path root, Supplier<T> operation) {
        return ScopedValue.where(ROOT_OVERRIDE, root).call(operation::get);
    }

    /** Describes a run of bin/{@code scriptName}. */
    public static ProcessSpec createScriptSpec(String scriptName, String... arguments) {
        var command = new ArrayList<>(
                List.of(getRoot().resolve("bin").resolve(scriptName).toString()));
        command.addAll(List.of(arguments));
        return ProcessSpec.of(arguments.length == 0 ? scriptName : scriptName + " " + arguments[0], command)
                .withEnvironment(JAVA_HOME_ENVIRONMENT);
    }
}
