package dev.storefront.lab.profiling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Merges the profiles that each process of a Node.js target writes under --cpu-prof. */
final class NodeProfiler implements Profiler {
    /** Node.js writes no profile when a signal terminates it. */
    private static final String EXIT_HANDLER = "data:text/javascript,process.on('SIGTERM',()=>process.exit())";

    @Override
    public Map<String, String> createEnvironment(Map<String, String> targetEnvironment, Path outputDirectory) {
        return Profiler.appendOptions(
                targetEnvironment,
                "NODE_OPTIONS",
                "--cpu-prof --cpu-prof-dir=\"" + outputDirectory + "\" --import=" + EXIT_HANDLER);
    }

    @Override
    public CollapsedStacks recordStacks(Recording recording) throws IOException {
        // A profile covers the warm-up too. On Linux, its timestamps and System.nanoTime use the same clock.
        long startMicros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime());
        recording.awaitDuration();
        List<ProcessHandle> processes = recording.listProcesses();
        processes.reversed().forEach(ProcessHandle::destroy);
        Recording.awaitExit(processes, "Node.js writes its profile only on exit");
        var stacks = new CollapsedStacks();
        try (var files = Files.newDirectoryStream(recording.outputDirectory(), "*.cpuprofile")) {
            for (Path file : files) {
                addSamples(JsonMapper.shared().readTree(file), startMicros, stacks);
            }
        }
        return stacks;
    }

    /** Adds the samples from {@code startMicros} on, except those of an idle event loop. */
    static void addSamples(JsonNode profile, long startMicros, CollapsedStacks stacks) {
        var frameById = new HashMap<Integer, String>();
        var parentIdById = new HashMap<Integer, Integer>();
        for (JsonNode node : profile.path("nodes")) {
            int id = node.path("id").asInt();
            frameById.put(id, formatFrame(node.path("callFrame")));
            node.path("children").forEach(childId -> parentIdById.put(childId.asInt(), id));
        }
        var sampleCountById = new HashMap<Integer, Long>();
        long timeMicros = profile.path("startTime").asLong();
        for (int index = 0; index < profile.path("samples").size(); index++) {
            timeMicros += profile.path("timeDeltas").path(index).asLong();
            if (timeMicros >= startMicros) {
                sampleCountById.merge(profile.path("samples").path(index).asInt(), 1L, Long::sum);
            }
        }
        sampleCountById.forEach((leafId, sampleCount) -> {
            var frames = new ArrayList<String>();
            for (int id = leafId; parentIdById.containsKey(id); id = parentIdById.get(id)) {
                frames.addFirst(frameById.getOrDefault(id, "(unknown)"));
            }
            if (!frames.equals(List.of("(idle)"))) {
                stacks.addStack(frames, sampleCount);
            }
        });
    }

    private static String formatFrame(JsonNode callFrame) {
        String function = callFrame.path("functionName").asString("");
        String file = callFrame.path("url").asString("").replaceFirst("^.*/node_modules/|^file:.*/", "");
        return (function.isEmpty() ? "(anonymous)" : function) + (file.isEmpty() ? "" : " (" + file + ")");
    }
}
