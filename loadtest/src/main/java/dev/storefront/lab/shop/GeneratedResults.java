package dev.storefront.lab.shop;

import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.ResultJson;
import dev.storefront.lab.result.Run;
import dev.storefront.launcher.Project;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The input of {@code bin/lab report}: the checkout's stored runs, repeated under other target names. */
final class GeneratedResults {
    private static final String SOURCE_DIRECTORY = "loadtest/src/test/resources/results-0.1.0";
    private static final int REPEAT_COUNT = 3;

    private GeneratedResults() {}

    /** Writes {@code targetCount} copies of each stored target, and returns the number of runs. */
    static int writeRuns(Path outputDirectory, int targetCount) {
        List<Run> runs = new ResultDirectory(Project.getRoot().resolve(SOURCE_DIRECTORY)).readRuns();
        ResultDirectory results = ResultDirectory.create(outputDirectory);
        for (int repeat = 1; repeat <= REPEAT_COUNT; repeat++) {
            for (int index = 0; index < targetCount; index++) {
                for (Run run : runs) {
                    ObjectNode copy = ResultJson.MAPPER.valueToTree(run);
                    copy.put("repeat", repeat);
                    copy.withObjectProperty("target").put("name", run.target().name() + "-" + index);
                    results.addRun(ResultJson.MAPPER.treeToValue(copy, Run.class));
                }
            }
        }
        return REPEAT_COUNT * targetCount * runs.size();
    }
}
