package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.PlannedRun;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.result.RunValidity;
import dev.storefront.lab.result.TargetMetadata;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Describes a benchmark as a unit: its completeness, machine and targets. */
record BenchmarkDescription(List<Run> runs) {
    /** Returns an empty string if the results are complete. */
    String describeMissingRuns(List<PlannedRun> missingRuns) {
        if (!missingRuns.isEmpty()) {
            return "Partial report: missing " + missingRuns.size() + " of " + (runs.size() + missingRuns.size())
                    + " planned runs, for "
                    + missingRuns.stream()
                            .map(PlannedRun::targetName)
                            .distinct()
                            .collect(joining(", "))
                    + ".";
        }
        // Version 0.1.0 stored no plan, but a complete benchmark repeats every series equally.
        long distinctRepeatCounts = Series.groupByCase(runs).values().stream()
                .flatMap(List::stream)
                .map(series -> series.runs().size())
                .distinct()
                .count();
        return distinctRepeatCounts > 1 ? "Partial report: some rows have fewer repeats than others." : "";
    }

    String describeConditions() {
        var metadata = runs.getFirst().metadata();
        return String.format(
                        Locale.ROOT,
                        "Runs: %d, of which %d invalid. %s%s",
                        runs.size(),
                        runs.stream()
                                .filter(run -> !RunValidity.of(run).isValid())
                                .count(),
                        "not checked".equals(metadata.get("Parity")) ? "Parity was not checked. " : "",
                        metadata.getOrDefault(Run.LIMITS_KEY, ""))
                .strip();
    }

    List<TargetMetadata> listTargets() {
        return runs.stream()
                .map(Run::target)
                .distinct()
                .sorted(TargetMetadata.REPORT_ORDER)
                .toList();
    }

    List<Table> createTables() {
        return List.of(
                new Table(
                        "What each target was started with",
                        List.of("Target", "Description", "Toolchain", "Size", "Environment", "Command"),
                        listTargets().stream().map(this::createTargetRow).toList(),
                        false),
                new Table(
                        "Benchmark",
                        List.of("Setting", "Value"),
                        runs.getFirst().metadata().entrySet().stream()
                                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                                .toList(),
                        false));
    }

    private List<String> createTargetRow(TargetMetadata target) {
        return List.of(
                target.name(),
                target.label(),
                target.version(),
                describeRuns(
                        target,
                        run -> streamConfiguration(run)
                                .map(configuration ->
                                        run.cpuLimit() + " CPUs, " + configuration.memoryLimitMib() + " MiB")),
                describeRuns(
                        target,
                        run -> streamConfiguration(run)
                                .flatMap(
                                        configuration -> new TreeMap<>(configuration.environment()).entrySet().stream())
                                .map(variable -> variable.getKey() + "=" + variable.getValue())),
                target.command());
    }

    private String describeRuns(TargetMetadata target, Function<Run, Stream<String>> describeRun) {
        String description = runs.stream()
                .filter(run -> run.target().equals(target))
                .flatMap(describeRun)
                .distinct()
                .collect(joining("; "));
        return description.isEmpty() ? "not recorded" : description;
    }

    private static Stream<RunConfiguration> streamConfiguration(Run run) {
        return Stream.ofNullable(run.configuration());
    }
}
