package dev.storefront.lab.profiling;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A sampling CPU profiler for one runtime. */
interface Profiler {
    /** Throws, naming what to install, if the profiler is missing. */
    default void checkInstalled() {}

    /** Returns the variables to add to {@code targetEnvironment} at launch. */
    default Map<String, String> createEnvironment(Map<String, String> targetEnvironment, Path outputDirectory) {
        return Map.of();
    }

    /** Samples the target for the recording's duration. The target may have exited afterwards. */
    CollapsedStacks recordStacks(Recording recording) throws IOException;

    static void requireExecutable(String name, String installation) {
        if (Platform.findExecutable(name).isEmpty()) {
            throw new LauncherException(name + " is not on the PATH; install " + installation);
        }
    }

    /** Returns {@code variable} with {@code options} after those that the target already has. */
    static Map<String, String> appendOptions(Map<String, String> targetEnvironment, String variable, String options) {
        return Map.of(variable, (targetEnvironment.getOrDefault(variable, "") + " " + options).strip());
    }
}
