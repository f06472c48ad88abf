package dev.storefront.lab.profiling;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Records one flame graph of one process, which must have been launched with {@link #createEnvironment}. */
public final class FlameGraphRecorder {
    private final String profilerName;
    private final Profiler profiler;
    private final Path outputDirectory;

    /** Throws if the profiler is unknown or not installed. The caller deletes {@code outputDirectory}. */
    public FlameGraphRecorder(String profilerName, Path outputDirectory) {
        this.profilerName = profilerName;
        profiler = switch (profilerName) {
            case "async-profiler" -> new JvmProfiler();
            case "pprof" -> new GoProfiler();
            case "perf" -> new NativeProfiler();
            case "py-spy" -> new PythonProfiler();
            case "node" -> new NodeProfiler();
            default ->
                throw new LauncherException("the descriptor has profiler=" + profilerName
                        + "; expected async-profiler, pprof, perf, py-spy or node");
        };
        profiler.checkInstalled();
        this.outputDirectory = Directories.createPrivateDirectory(outputDirectory);
    }

    /** Returns the variables to add to {@code targetEnvironment} at launch. */
    public Map<String, String> createEnvironment(Map<String, String> targetEnvironment) {
        return profiler.createEnvironment(targetEnvironment, outputDirectory);
    }

    /** Samples {@code process} and its descendants, which may exit afterwards. Returns the sample count. */
    public long recordFlameGraph(ProcessHandle process, Duration duration, String title, Path htmlFile) {
        try {
            CollapsedStacks stacks = profiler.recordStacks(new Recording(process, duration, outputDirectory));
            if (stacks.countSamples() == 0) {
                throw new LauncherException(profilerName + " recorded no samples; increase RATE or DURATION");
            }
            stacks.writeFlameGraph(title + " (" + profilerName + ")", htmlFile);
            return stacks.countSamples();
        } catch (IOException e) {
            throw new LauncherException("cannot create " + htmlFile + " with " + profilerName, e);
        }
    }
}
