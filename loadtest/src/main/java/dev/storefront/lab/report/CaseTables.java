package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Latency;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Profile;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of one benchmark case. */
record CaseTables(BenchmarkCase benchmarkCase, List<Series> allSeries) {
    static final String ABSENT = "–";

    private Table createMedianTable() {
        return createMetricTable(
                "Medians, with the range over repeats",
                true,
                Metric.CAPACITY_RPS,
                Metric.RPS,
                Metric.P50_MS,
                Metric.P95_MS,
                Metric.P99_MS,
                Metric.CPU_US_PER_REQUEST,
                Metric.CPU_PCT_OF_LIMIT,
                Metric.MEM_AVG_MIB,
                Metric.FAILED,
                Metric.DROPPED);
    }

    List<Table> createTables() {
        return Stream.of(
                        createMedianTable(),
                        createRatioTable(),
                        createEndpointTable(),
                        createMetricTable(
                                "Memory and start-up",
                                false,
                                Metric.MEM_IDLE_MIB,
                                Metric.MEM_AVG_MIB,
                                Metric.MEM_MAX_MIB,
                                Metric.MEM_AFTER_MIB,
                                Metric.RSS_AVG_MIB,
                                Metric.PSS_AVG_MIB,
                                Metric.STARTUP_MS),
                        createMetricTable(
                                "Calls per request, and CPU of the generator and backends",
                                false,
                                Metric.POSTGRES_CALLS_PER_REQUEST,
                                Metric.REDIS_CALLS_PER_REQUEST,
                                Metric.UPSTREAM_CALLS_PER_REQUEST,
                                Metric.WAREHOUSE_CALLS_PER_REQUEST,
                                Metric.GENERATOR_CORES,
                                Metric.MOCK_CORES,
                                Metric.POSTGRES_CORES,
                                Metric.REDIS_CORES,
                                Metric.MACHINE_BUSY_PCT,
                                Metric.THROTTLED_MS))
                .filter(table -> !table.rows().isEmpty() && table.headings().size() > 1)
                .toList();
    }

    private Table createMetricTable(String title, boolean withRanges, Metric... requestedMetrics) {
        List<Metric> metrics = Stream.of(requestedMetrics)
                .filter(metric -> allSeries.stream()
                        .flatMap(series -> series.computeRange(metric::compute).stream())
                        .anyMatch(range -> withRanges || range.max() > 0))
                .toList();
        return createTable(
                title, metrics, Metric::getHeading, (series, metric) -> formatMetric(series, metric, withRanges));
    }

    static String formatMetric(Series series, Metric metric, boolean withRange) {
        return series.computeRange(metric::compute)
                .map(range -> {
                    String min = metric.format(range.min());
                    String max = metric.format(range.max());
                    String suffix = withRange && !min.equals(max) ? " (" + min + "–" + max + ")" : "";
                    return metric.format(range.median()) + suffix + series.getBottleneckMarker(metric);
                })
                .orElse(ABSENT);
    }

    private Table createEndpointTable() {
        return createTable(
                "Latency by endpoint, p50 / p99 in ms",
                Series.listEndpoints(allSeries),
                endpoint -> endpoint,
                (series, endpoint) -> Stream.of(
                                series.getEndpointLatency(endpoint, Latency::p50),
                                series.getEndpointLatency(endpoint, Latency::p99))
                        .map(value -> value.map(Metric.P50_MS::format).orElse(ABSENT))
                        .collect(joining(" / ")));
    }

    private <C> Table createTable(
            String title, List<C> columns, Function<C, String> heading, BiFunction<Series, C, String> formatter) {
        return new Table(
                title,
                createRow("Target", columns.stream().map(heading)),
                allSeries.stream()
                        .map(series -> createRow(
                                series.getLabel(), columns.stream().map(column -> formatter.apply(series, column))))
                        .toList(),
                true);
    }

    /** Every ratio is a cost divided by the baseline's, so throughput is inverted. */
    private Table createRatioTable() {
        Profile profile = benchmarkCase.profile();
        Metric throughput = profile == Profile.CAPACITY ? Metric.CAPACITY_RPS : Metric.RPS;
        List<Metric> metrics = Stream.of(Metric.P50_MS, Metric.P99_MS, Metric.MEM_AVG_MIB, throughput)
                .filter(metric -> metric != throughput || profile.measuresMaxThroughput())
                .toList();
        List<List<String>> rows = Ranking.findBaseline(allSeries).map(CpuEstimate::series).stream()
                .flatMap(base -> allSeries.stream()
                        .filter(series -> series.isComparable() && !series.equals(base))
                        .map(series -> createRow(
                                series.getLabel() + " ÷ " + base.getName(),
                                metrics.stream()
                                        .map(metric -> metric == throughput
                                                ? formatRatio(base, series, metric)
                                                : formatRatio(series, base, metric)))))
                .toList();
        return new Table(
                "Ratios of medians; above 1 is worse",
                createRow(
                        "Ratio",
                        metrics.stream().map(metric -> metric == throughput ? "1 ÷ throughput" : metric.getHeading())),
                rows,
                true);
    }

    private static String formatRatio(Series series, Series base, Metric metric) {
        String marker = series.getBottleneckMarker(metric).isEmpty()
                ? base.getBottleneckMarker(metric)
                : series.getBottleneckMarker(metric);
        return base.getValidRange(metric)
                .filter(denominator -> denominator.median() > 0)
                .flatMap(denominator ->
                        series.getValidRange(metric).map(numerator -> numerator.median() / denominator.median()))
                .map(ratio -> formatRatio(ratio) + marker)
                .orElse(ABSENT);
    }

    static String formatRatio(double ratio) {
        return String.format(Locale.ROOT, "%.2f×", ratio);
    }

    static List<String> createRow(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }
}
