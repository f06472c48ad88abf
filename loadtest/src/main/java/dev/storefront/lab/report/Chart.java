package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Latency;
import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.Run;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chart data for charts.js: bars if there are {@code categories}, otherwise lines through [x, y] points. */
record Chart(
        @JsonProperty("title") String title,
        @JsonProperty("xAxis") String xAxis,
        @JsonProperty("categories") List<String> categories,
        @JsonProperty("lines") List<Line> lines) {
    record Line(
            @JsonProperty("target") String target,
            @JsonProperty("points") List<List<Double>> points) {}

    static List<Chart> createAll(BenchmarkCase benchmarkCase, List<Series> allSeries) {
        return Stream.of(
                        createEndpointChart("p50", Latency::p50, allSeries),
                        createEndpointChart("p99", Latency::p99, allSeries),
                        createChart(
                                "CPU over time, % of the limit", "seconds", List.of(), allSeries, Chart::getCpuPoints),
                        createChart(
                                "Resident memory over time, MiB",
                                "seconds",
                                List.of(),
                                allSeries,
                                Chart::getMemoryPoints),
                        createLatencyChart(benchmarkCase, allSeries))
                .filter(chart -> !chart.lines().isEmpty())
                .toList();
    }

    private static Chart createEndpointChart(
            String name, ToDoubleFunction<Latency> percentile, List<Series> allSeries) {
        List<String> endpoints = Series.listEndpoints(allSeries);
        return createChart(
                name + " by endpoint, ms",
                "",
                endpoints,
                allSeries,
                series -> Series.listEndpoints(List.of(series)).isEmpty()
                        ? Stream.empty()
                        : endpoints.stream()
                                .map(endpoint -> List.of(series.getEndpointLatency(endpoint, percentile)
                                        .orElse(0.0))));
    }

    private static Stream<List<Double>> getCpuPoints(Series series) {
        Run run = series.getMedianRun();
        return run.measurement().samples().stream()
                .filter(sample -> sample.memory() != null)
                .map(sample -> List.of(sample.elapsedSeconds(), 100 * sample.targetCores() / run.cpuLimit()));
    }

    private static Stream<List<Double>> getMemoryPoints(Series series) {
        return series.getMedianRun().measurement().samples().stream()
                .flatMap(sample -> Stream.ofNullable(sample.memory())
                        .map(memory -> List.of(sample.elapsedSeconds(), memory.residentMib())));
    }

    /** Plots p99 against the rate if the profile varies it, otherwise against time. */
    private static Chart createLatencyChart(BenchmarkCase benchmarkCase, List<Series> allSeries) {
        String againstRate = "p99 against rate, ms";
        return switch (benchmarkCase.profile()) {
            case CAPACITY ->
                createChart(
                        againstRate,
                        "arrivals/s",
                        List.of(),
                        allSeries,
                        series -> series.getMedianRun().steps().stream()
                                .sorted(Comparator.comparingInt(Measurement::level))
                                .map(step -> List.of(
                                        (double) step.level(),
                                        step.load().latency().p99())));
            case STRESS, RAMP ->
                createChart(againstRate, "requests/s", List.of(), allSeries, series -> getSlicePoints(series, true));
            default ->
                createChart(
                        "p99 over time, ms", "seconds", List.of(), allSeries, series -> getSlicePoints(series, false));
        };
    }

    private static Stream<List<Double>> getSlicePoints(Series series, boolean againstRate) {
        List<Latency> slices = series.getMedianRun().measurement().load().slices();
        double seconds = (double) series.benchmarkCase().seconds() / Math.max(1, slices.size());
        return IntStream.range(0, slices.size())
                .filter(index -> slices.get(index).count() > 0)
                .mapToObj(index -> List.of(
                        againstRate ? slices.get(index).count() / seconds : (index + 0.5) * seconds,
                        slices.get(index).p99()));
    }

    private static Chart createChart(
            String title,
            String xAxis,
            List<String> categories,
            List<Series> allSeries,
            Function<Series, Stream<List<Double>>> points) {
        List<Line> lines = allSeries.stream()
                .map(series -> new Line(series.getName(), points.apply(series).toList()))
                .filter(line -> !line.points().isEmpty())
                .toList();
        return new Chart(title, xAxis, categories, lines);
    }
}
