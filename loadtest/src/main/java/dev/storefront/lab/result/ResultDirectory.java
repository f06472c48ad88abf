package dev.storefront.lab.result;

import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JacksonException;

/** A benchmark's output directory, with one JSON file per run in runs/, and the planned runs in plan.json. */
public record ResultDirectory(Path path) {
    private static final String PLAN_FILE = "plan.json";

    /** Rejects a directory that contains runs, which a report would mix with the new ones. */
    public static ResultDirectory create(Path path) {
        var directory = new ResultDirectory(path);
        if (!directory.listRunFiles().isEmpty()) {
            throw new LauncherException(path + " already contains runs; set OUT to a new directory");
        }
        createDirectories(path);
        return directory;
    }

    /** Returns the directory for the targets' output. */
    public Path createLogDirectory() {
        return createDirectories(path.resolve("logs"));
    }

    private static Path createDirectories(Path directory) {
        try {
            return Files.createDirectories(directory);
        } catch (IOException e) {
            throw new LauncherException("cannot create output directory " + directory, e);
        }
    }

    public void addRun(Run run) {
        BenchmarkCase benchmarkCase = run.benchmarkCase();
        String name = String.format(
                Locale.ROOT,
                "runs/%04d-%s-%s-%s-%d.json",
                listRunFiles().size() + 1,
                run.target().name(),
                benchmarkCase.scenario(),
                benchmarkCase.profile().getId(),
                benchmarkCase.level());
        writeFile(name, ResultJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(run));
    }

    /** Returns the runs in execution order. */
    public List<Run> readRuns() {
        List<Run> runs = listRunFiles().stream().map(ResultDirectory::readRun).toList();
        if (runs.isEmpty()) {
            throw new LauncherException(path + " contains no runs; expected an output directory of make bench");
        }
        return runs;
    }

    public void writePlan(List<PlannedRun> plannedRuns) {
        writeFile(PLAN_FILE, ResultJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(plannedRuns));
    }

    /** Returns an empty list if the directory has no plan.json, which version 0.1.0 did not write. */
    public List<PlannedRun> readPlan() {
        Path file = path.resolve(PLAN_FILE);
        try {
            return Files.exists(file) ? List.of(ResultJson.MAPPER.readValue(file, PlannedRun[].class)) : List.of();
        } catch (JacksonException e) {
            throw new LauncherException(file + " is not a stored plan: " + e.getOriginalMessage());
        }
    }

    /** Returns the planned runs that have no file. If there are any, the results are partial. */
    public List<PlannedRun> findMissingRuns() {
        List<PlannedRun> stored = listRunFiles().stream()
                .map(file -> PlannedRun.of(readRun(file)))
                .toList();
        return readPlan().stream().filter(run -> !stored.contains(run)).toList();
    }

    public void writeFile(String name, String text) {
        Path file = path.resolve(name);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new LauncherException("cannot write " + file, e);
        }
    }

    private static Run readRun(Path file) {
        try {
            return ResultJson.readRun(file);
        } catch (JacksonException e) {
            throw new LauncherException(file + " is not a stored run: " + e.getOriginalMessage());
        }
    }

    private List<Path> listRunFiles() {
        Path runs = path.resolve("runs");
        if (!Files.isDirectory(runs)) {
            return List.of();
        }
        try (var files = Files.list(runs)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new LauncherException("cannot list " + runs, e);
        }
    }
}
