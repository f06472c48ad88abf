package dev.storefront.lab.report;

import dev.storefront.lab.report.Comparison.Result;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import dev.storefront.lab.statistics.Estimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A series whose runs are missing or invalid on one side of a comparison. */
record CoverageChange(Series series, String before, String after, Result result) {
    static final List<String> HEADINGS = List.of("Run", "Valid runs before", "Valid runs after", "Result");

    /** A missing series is a regression only if its target was requested and its case was run. */
    static CoverageChange ofMissingSeries(Series previous, List<Run> after) {
        boolean requested = after.stream()
                .filter(run -> run.benchmarkCase().equals(previous.benchmarkCase()))
                .flatMap(run -> Stream.of(
                        run.metadata().getOrDefault(Run.TARGETS_KEY, "").split(",", -1)))
                .anyMatch(previous.getName()::equals);
        return new CoverageChange(
                previous, formatValidCount(previous), "missing", requested ? Result.REGRESSION : Result.NOT_RUN);
    }

    /** Returns empty if every run of both series is valid. */
    static Optional<CoverageChange> ofInvalidRuns(Series previous, Series candidate) {
        if (Stream.of(previous, candidate)
                .allMatch(
                        series -> series.getValidRuns().size() == series.runs().size())) {
            return Optional.empty();
        }
        // A single run can be invalid by chance, for example through drift.
        boolean lostAllRuns = !previous.getValidRuns().isEmpty()
                && candidate.getValidRuns().isEmpty()
                && candidate.runs().size() >= Estimate.MIN_SAMPLE_SIZE;
        boolean startedFailing = countFailedRuns(previous) == 0
                && 2 * countFailedRuns(candidate) >= candidate.runs().size();
        return Optional.of(new CoverageChange(
                previous,
                formatValidCount(previous),
                formatValidCount(candidate),
                lostAllRuns || startedFailing ? Result.REGRESSION : Result.INCONCLUSIVE));
    }

    List<String> toRow() {
        return List.of(series.getTitle(), before, after, result.getLabel());
    }

    Map<String, Object> toJsonFields() {
        var fields = new LinkedHashMap<String, Object>(series.toJsonFields());
        fields.put("valid_runs_before", before);
        fields.put("valid_runs_after", after);
        fields.put("result", result.getId());
        return fields;
    }

    private static long countFailedRuns(Series series) {
        return series.runs().stream()
                .filter(run -> !run.process().survived() || RunValidity.of(run).disqualified())
                .count();
    }

    private static String formatValidCount(Series series) {
        return series.getValidRuns().size() + " of " + series.runs().size();
    }
}
