package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.ResultJson;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.statistics.Estimate;
import dev.storefront.launcher.LauncherException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A statistical comparison of two sets of runs, matched by target and case. */
public final class Comparison {
    public static final String DEFAULT_THRESHOLD = "5";

    /**
     * A weighted Bonferroni correction: identical builds fail at most 5% of comparisons, however many rows there are.
     * CPU per request has most of that error rate, so that the noisier metrics cost it little power.
     */
    private static final double CPU_ERROR_RATE = 0.04;

    private static final double OTHER_METRICS_ERROR_RATE = 0.01;

    /** The result of one row, or of the comparison. */
    public enum Result {
        REGRESSION,
        IMPROVEMENT,
        NO_REGRESSION,
        INCONCLUSIVE,
        NOT_RUN;

        String getId() {
            return name().toLowerCase(Locale.ROOT);
        }

        String getLabel() {
            return this == REGRESSION ? name() : getId().replace('_', ' ');
        }
    }

    private record MetricSamples(Series series, ComparedMetric metric, RunSamples samples) {}

    private final double thresholdPercent;
    private final List<MetricChange> metricChanges;
    private final List<CoverageChange> coverageChanges;
    private final List<List<String>> metadataChanges;

    private Comparison(
            double thresholdPercent,
            List<MetricChange> metricChanges,
            List<CoverageChange> coverageChanges,
            List<List<String>> metadataChanges) {
        this.thresholdPercent = thresholdPercent;
        this.metricChanges = metricChanges;
        this.coverageChanges = coverageChanges;
        this.metadataChanges = metadataChanges;
    }

    /** Parses THRESHOLD, a percentage with an optional percent sign. */
    public static double parseThreshold(String text) {
        if (!text.strip().matches("\\d{1,4}(\\.\\d+)?%?")) {
            throw new LauncherException("THRESHOLD has \"" + text + "\"; expected a percentage such as 5 or 2.5");
        }
        return Double.parseDouble(text.replace("%", ""));
    }

    /** Throws {@link LauncherException} if {@code before} and {@code after} have nothing to compare. */
    public static Comparison of(List<Run> before, List<Run> after, double thresholdPercent) {
        var allSamples = new ArrayList<MetricSamples>();
        var coverageChanges = new ArrayList<CoverageChange>();
        Map<BenchmarkCase, List<Series>> candidates = Series.groupByCase(after);
        Series.groupByCase(before).values().stream()
                .flatMap(List::stream)
                .forEach(previous -> candidates.getOrDefault(previous.benchmarkCase(), List.of()).stream()
                        .filter(candidate -> candidate.getName().equals(previous.getName()))
                        .findFirst()
                        .ifPresentOrElse(
                                candidate -> {
                                    allSamples.addAll(collectSamples(previous, candidate));
                                    CoverageChange.ofInvalidRuns(previous, candidate)
                                            .ifPresent(coverageChanges::add);
                                },
                                () -> coverageChanges.add(CoverageChange.ofMissingSeries(previous, after))));
        if (allSamples.isEmpty() && coverageChanges.stream().noneMatch(row -> row.result() == Result.REGRESSION)) {
            throw new LauncherException("the directories have no valid runs with the same target, case and duration");
        }
        return new Comparison(
                thresholdPercent,
                createTests(allSamples, thresholdPercent),
                coverageChanges,
                Stream.concat(
                                diffMetadata(
                                        before.getFirst().metadata(),
                                        after.getFirst().metadata())
                                        .stream(),
                                diffTargetSettings(before, after))
                        .toList());
    }

    public int getRegressionCount() {
        return countResults(Result.REGRESSION);
    }

    /** Returns 1 if there is a regression, otherwise 0. */
    public int getExitCode() {
        return getRegressionCount() == 0 ? 0 : 1;
    }

    /** Returns {@code REGRESSION}, {@code INCONCLUSIVE} if no row has enough repeats, or {@code NO_REGRESSION}. */
    public Result getResult() {
        if (getRegressionCount() > 0) {
            return Result.REGRESSION;
        }
        return metricChanges.stream().allMatch(row -> row.computeInterval().isEmpty())
                ? Result.INCONCLUSIVE
                : Result.NO_REGRESSION;
    }

    /** Returns the result as plain sentences. */
    public String getSummary() {
        int inconclusiveCount = countResults(Result.INCONCLUSIVE);
        String conclusion = switch (getResult()) {
            case REGRESSION -> "Regression detected.";
            case INCONCLUSIVE ->
                "Inconclusive: too few repeats. A test needs at least " + Estimate.MIN_SAMPLE_SIZE
                        + " valid repeats on each side; use REPEATS=6 or more.";
            default ->
                inconclusiveCount == 0
                        ? "No regression."
                        : "No regression detected, but the inconclusive rows do not exclude one; more repeats narrow"
                                + " their intervals.";
        };
        return conclusion + " Regressions: " + getRegressionCount() + ", improvements: "
                + countResults(Result.IMPROVEMENT) + ", inconclusive: " + inconclusiveCount + ".";
    }

    public String toMarkdown() {
        String tables = Stream.of(
                        new Table(
                                "",
                                MetricChange.HEADINGS,
                                metricChanges.stream().map(MetricChange::toRow).toList(),
                                false),
                        new Table(
                                "",
                                CoverageChange.HEADINGS,
                                coverageChanges.stream()
                                        .map(CoverageChange::toRow)
                                        .toList(),
                                false),
                        new Table("", List.of("Changed setting", "Before", "After"), metadataChanges, false))
                .filter(table -> !table.rows().isEmpty())
                .map(Table::toMarkdown)
                .collect(joining("\n"));
        return """
            **%s**

            %s
            Changes are after relative to before. A regression is worse by more than %s%%, with an interval that \
            excludes 0. Confidence levels are adjusted for the number of rows, so that identical builds fail at most \
            5%% of comparisons.
            """.formatted(
                getSummary(),
                tables,
                BigDecimal.valueOf(thresholdPercent).stripTrailingZeros().toPlainString());
    }

    public String toJson() {
        var fields = new LinkedHashMap<String, Object>();
        fields.put("result", getResult().getId());
        fields.put("summary", getSummary());
        fields.put("threshold_pct", thresholdPercent);
        fields.put("regression_count", getRegressionCount());
        fields.put("inconclusive_count", countResults(Result.INCONCLUSIVE));
        fields.put(
                "metrics",
                metricChanges.stream().map(MetricChange::toJsonFields).toList());
        fields.put(
                "missing_or_invalid",
                coverageChanges.stream().map(CoverageChange::toJsonFields).toList());
        var settings = new LinkedHashMap<String, List<String>>();
        metadataChanges.forEach(row -> settings.put(row.getFirst(), row.subList(1, row.size())));
        fields.put("changed_settings", settings);
        return ResultJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(fields) + "\n";
    }

    private int countResults(Result result) {
        return (int) Stream.concat(
                        metricChanges.stream().map(MetricChange::classify),
                        coverageChanges.stream().map(CoverageChange::result))
                .filter(result::equals)
                .count();
    }

    private static List<MetricSamples> collectSamples(Series previous, Series candidate) {
        return Stream.of(ComparedMetric.values())
                .filter(metric -> metric.appliesTo(previous.benchmarkCase().profile()))
                .flatMap(metric -> RunSamples.of(previous, candidate, metric::computeScaledValue).stream()
                        .map(samples -> new MetricSamples(previous, metric, samples)))
                .toList();
    }

    private static List<MetricChange> createTests(List<MetricSamples> allSamples, double thresholdPercent) {
        long cpuRowCount = allSamples.stream()
                .filter(row -> row.metric() == ComparedMetric.CPU)
                .count();
        return allSamples.stream()
                .map(row -> {
                    double errorRate = row.metric() == ComparedMetric.CPU
                            ? CPU_ERROR_RATE / cpuRowCount
                            : OTHER_METRICS_ERROR_RATE / (allSamples.size() - cpuRowCount);
                    // Only one tail of the interval can fail the comparison.
                    return new MetricChange(
                            row.series(), row.metric(), row.samples(), 1 - 2 * errorRate, thresholdPercent);
                })
                .toList();
    }

    /** Omits a target unless both sides recorded its configuration, which version 0.1.0 did not. */
    private static Stream<List<String>> diffTargetSettings(List<Run> before, List<Run> after) {
        Map<String, Map<String, String>> afterByTarget = collectTargetSettings(after);
        return collectTargetSettings(before).entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(afterByTarget.get(entry.getKey()))
                        .flatMap(afterSettings -> diffMetadata(entry.getValue(), afterSettings).stream()));
    }

    /** Returns the sizes and environment that each target was started with, by target name. */
    private static Map<String, Map<String, String>> collectTargetSettings(List<Run> runs) {
        var settingsByTarget = new TreeMap<String, Map<String, String>>();
        for (Run run : runs) {
            RunConfiguration configuration = run.configuration();
            if (configuration != null) {
                String prefix = run.target().name() + ": ";
                var settings = new TreeMap<String, String>();
                settings.put(prefix + "CPUs", Integer.toString(run.cpuLimit()));
                settings.put(prefix + "memory", configuration.memoryLimitMib() + " MiB");
                configuration.environment().forEach((name, value) -> settings.put(prefix + "env." + name, value));
                settingsByTarget.putIfAbsent(run.target().name(), settings);
            }
        }
        return settingsByTarget;
    }

    private static List<List<String>> diffMetadata(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> List.of(key, before.getOrDefault(key, "unset"), after.getOrDefault(key, "unset")))
                .toList();
    }
}
