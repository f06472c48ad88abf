package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The targets of one case by CPU per request: like-for-like rows first, then those that do less work. The like-for-like
 * rows are the same-work targets, or all targets if none is same-work.
 */
record Ranking(
        @JsonProperty("headline") String headline,
        @JsonProperty("headings") List<String> headings,
        @JsonProperty("rows") List<Row> rows,
        @JsonProperty("method") String method) {
    private static final Metric CPU = Metric.CPU_US_PER_REQUEST;

    /** {@code cells} are the rank, the target, its CPU per request and its ratio. */
    record Row(
            @JsonProperty("likeForLike") boolean likeForLike,
            @JsonProperty("cells") List<Cell> cells,
            @JsonProperty("marks") List<String> marks,
            @JsonProperty("costInput") @Nullable CostInput costInput) {}

    /** {@code allSeries} are those of every case, and {@code caseSeries} those of the case to rank. */
    static Ranking of(List<Series> caseSeries, List<Series> allSeries) {
        List<CpuEstimate> ranked = listLikeForLike(caseSeries).stream()
                .filter(cpu -> cpu.computeInterval().isPresent())
                .toList();
        Optional<CpuEstimate> baseline = findBaseline(caseSeries);
        var warnings = new CaseWarnings(caseSeries);
        List<Row> rows = caseSeries.stream()
                .sorted(Comparator.comparing((Series series) -> !isLikeForLike(series, caseSeries))
                        .thenComparingDouble(series -> CpuEstimate.of(series)
                                .map(CpuEstimate::getMicros)
                                .orElse(Double.MAX_VALUE)))
                .map(series -> new Row(
                        isLikeForLike(series, caseSeries),
                        createCells(series, caseSeries, ranked, baseline),
                        warnings.listMarks(series),
                        CostInput.of(series, allSeries).orElse(null)))
                .toList();
        return new Ranking(
                describeResult(caseSeries, ranked) + describeExclusions(caseSeries, ranked),
                List.of(
                        "Rank",
                        "Stack",
                        CPU.getHeading(),
                        baseline.map(cpu -> "CPU ÷ " + cpu.series().getName()).orElse("CPU ratio")),
                rows,
                "CPU is the geometric mean of the repeats, and ranges are its 95% confidence interval. Stacks tie"
                        + " unless Welch's test separates them. A ratio above 1 is always worse.");
    }

    /** Returns the denominator of every ratio: the like-for-like row with the lowest CPU per request. */
    static Optional<CpuEstimate> findBaseline(List<Series> caseSeries) {
        return listLikeForLike(caseSeries).stream().findFirst();
    }

    private static boolean isLikeForLike(Series series, List<Series> caseSeries) {
        return series.target().sameWork()
                || caseSeries.stream().noneMatch(other -> other.target().sameWork());
    }

    private static List<CpuEstimate> listLikeForLike(List<Series> caseSeries) {
        return caseSeries.stream()
                .filter(series -> isLikeForLike(series, caseSeries))
                .flatMap(series -> CpuEstimate.of(series).stream())
                .sorted(Comparator.comparingDouble(CpuEstimate::getMicros))
                .toList();
    }

    private static List<Cell> createCells(
            Series series, List<Series> caseSeries, List<CpuEstimate> ranked, Optional<CpuEstimate> baseline) {
        Optional<CpuEstimate> estimate = CpuEstimate.of(series);
        var absent = new Cell(CaseTables.ABSENT, "");
        return List.of(
                estimate.filter(_ -> isLikeForLike(series, caseSeries))
                        .map(cpu -> createRankCell(cpu, ranked))
                        .orElse(absent),
                new Cell(series.getName(), ""),
                estimate.map(cpu -> new Cell(
                                CPU.format(cpu.getMicros()),
                                cpu.computeInterval()
                                        .map(bounds -> CPU.format(bounds.lower()) + " to " + CPU.format(bounds.upper()))
                                        .orElse("one repeat")))
                        .orElse(absent),
                estimate.flatMap(cpu -> baseline.map(base -> cpu.getMicros() / base.getMicros()))
                        .map(ratio -> new Cell(CaseTables.formatRatio(ratio), ""))
                        .orElse(absent));
    }

    /** Ties are not transitive, so a rank is the range of positions that the tests allow. */
    private static Cell createRankCell(CpuEstimate cpu, List<CpuEstimate> ranked) {
        if (!ranked.contains(cpu)) {
            return new Cell(CaseTables.ABSENT, "inconclusive");
        }
        if (ranked.size() == 1) {
            return new Cell(CaseTables.ABSENT, "");
        }
        long best = computeBestRank(cpu, ranked);
        long worst = ranked.size()
                - ranked.stream().filter(cpu::isSignificantlyBelow).count();
        return best == worst ? new Cell(Long.toString(best), "") : new Cell(best + "–" + worst, "tie");
    }

    private static long computeBestRank(CpuEstimate cpu, List<CpuEstimate> ranked) {
        return 1
                + ranked.stream()
                        .filter(other -> other.isSignificantlyBelow(cpu))
                        .count();
    }

    private static String describeResult(List<Series> caseSeries, List<CpuEstimate> ranked) {
        List<CpuEstimate> likeForLike = listLikeForLike(caseSeries);
        if (likeForLike.size() < 2) {
            return likeForLike.stream()
                    .filter(cpu -> cpu.series().target().sameWork())
                    .findFirst()
                    .map(cpu -> cpu.series().getName() + ", the only valid like-for-like row, used "
                            + CPU.format(cpu.getMicros()) + " µs of CPU per request.")
                    .orElseGet(() -> describeUnranked(caseSeries));
        }
        if (ranked.size() < 2 || !ranked.contains(likeForLike.getFirst())) {
            return "Inconclusive: one repeat cannot rank the stacks.";
        }
        List<String> leaders = ranked.stream()
                .filter(cpu -> computeBestRank(cpu, ranked) == 1)
                .map(cpu -> cpu.series().getName())
                .toList();
        if (leaders.size() == 1) {
            return leaders.getFirst() + " uses the least CPU per request.";
        }
        return String.join(", ", leaders.subList(0, leaders.size() - 1)) + " and " + leaders.getLast()
                + " tie for the least CPU per request.";
    }

    private static String describeUnranked(List<Series> caseSeries) {
        return caseSeries.stream()
                .filter(Series::isComparable)
                .findFirst()
                .map(series -> "Nothing to rank: " + series.getName() + " served "
                        + CaseTables.formatMetric(series, Metric.RPS, false) + " requests/s with a p99 of "
                        + CaseTables.formatMetric(series, Metric.P99_MS, false) + " ms.")
                .orElse("No valid result.");
    }

    private static String describeExclusions(List<Series> caseSeries, List<CpuEstimate> ranked) {
        Stream<Series> unrepeated = listLikeForLike(caseSeries).stream()
                .filter(cpu -> !ranked.isEmpty() && !ranked.contains(cpu))
                .map(CpuEstimate::series);
        return listNames(" Disqualified: ", caseSeries.stream().filter(Series::isDisqualified))
                + listNames(
                        " No valid run: ",
                        caseSeries.stream().filter(series -> !series.isComparable() && !series.isDisqualified()))
                + listNames(" Too few repeats: ", unrepeated);
    }

    private static String listNames(String prefix, Stream<Series> series) {
        String names = series.map(Series::getName).collect(joining(", "));
        return names.isEmpty() ? "" : prefix + names + ".";
    }
}
