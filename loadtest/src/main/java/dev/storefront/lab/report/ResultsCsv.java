package dev.storefront.lab.report;

import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Renders results.csv: one row per run, including invalid runs. */
final class ResultsCsv {
    private ResultsCsv() {}

    static String render(List<Run> runs) {
        var text = new StringWriter();
        try (var csv = new CSVPrinter(
                text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
            var headings = new ArrayList<>(List.of("target", "scenario", "profile", "rate", "repeat", "valid"));
            Stream.of(Metric.values()).map(Metric::getColumnName).forEach(headings::add);
            headings.addAll(List.of("vus", "duration_s", "generator", "invalid_because", "lower_bound_because"));
            csv.printRecord(headings);
            for (Run run : runs) {
                csv.printRecord(createRow(run).stream().map(ResultsCsv::escapeFormula));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static List<Object> createRow(Run run) {
        BenchmarkCase benchmarkCase = run.benchmarkCase();
        RunValidity validity = RunValidity.of(run);
        boolean closedLoop = benchmarkCase.profile().isClosedLoop();
        var row = new ArrayList<Object>(List.of(
                run.target().name(),
                benchmarkCase.scenario(),
                benchmarkCase.profile().getId(),
                closedLoop ? "" : run.measurement().level(),
                run.repeat(),
                validity.isValid()));
        for (Metric metric : Metric.values()) {
            row.add(metric.compute(run).map(ResultsCsv::formatNumber).orElse(""));
        }
        row.addAll(List.of(
                closedLoop ? benchmarkCase.level() : "",
                benchmarkCase.seconds(),
                run.measurement().load().generator(),
                String.join("; ", validity.errors()),
                String.join("; ", validity.bottlenecks())));
        return row;
    }

    /** Keeps a spreadsheet from evaluating text. No metric is negative. */
    private static String escapeFormula(Object value) {
        return value.toString().replaceFirst("^\\s*[=+@-]", "'$0");
    }

    private static String formatNumber(double value) {
        return BigDecimal.valueOf(value)
                .setScale(3, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
