package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.Measurement;
import dev.storefront.lab.result.Run;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the CPU time of one case went. {@code bars} divide each target's CPU per request into user and kernel time. */
record CpuAttribution(
        @JsonProperty("table") Table table,
        @JsonProperty("bars") List<Bar> bars,
        @JsonProperty("note") String note) {
    private static final int MAX_NAMED_PROGRAMS = 4;
    private static final double MIN_NAMED_CORES = 0.005;
    private static final List<Function<CpuBreakdown, @Nullable Double>> COMPONENTS = List.of(
            CpuBreakdown::userSeconds, CpuBreakdown::kernelSeconds, CpuBreakdown::gcSeconds, CpuBreakdown::jitSeconds);

    record Bar(
            @JsonProperty("target") String target,
            @JsonProperty("userMicros") double userMicros,
            @JsonProperty("kernelMicros") double kernelMicros) {}

    static CpuAttribution of(List<Series> caseSeries) {
        List<CpuEstimate> estimates = caseSeries.stream()
                .filter(series -> !listBreakdowns(series).isEmpty())
                .flatMap(series -> CpuEstimate.of(series).stream())
                .sorted(Comparator.comparing(
                                (CpuEstimate cpu) -> !cpu.series().target().sameWork())
                        .thenComparingDouble(CpuEstimate::getMicros))
                .toList();
        return new CpuAttribution(
                new Table(
                        "Fraction of each target's CPU time",
                        List.of("Target", "User", "Kernel", "GC", "JIT"),
                        estimates.stream().map(cpu -> createRow(cpu.series())).toList(),
                        true),
                estimates.stream().map(CpuAttribution::createBar).toList(),
                estimates.isEmpty()
                        ? "These runs have no breakdown of CPU time."
                        : "User and kernel time add up to 100%. GC and JIT are the parts of that total spent in"
                                + " dedicated threads; a dash means that no such thread was measured, not that the"
                                + " cost is zero.");
    }

    /** Names the programs outside the benchmark that used the most CPU, averaged over the runs of one case. */
    static String describeOtherPrograms(List<Series> caseSeries) {
        List<Measurement> measurements = caseSeries.stream()
                .flatMap(series -> series.runs().stream())
                .map(Run::measurement)
                .toList();
        double totalSeconds =
                measurements.stream().mapToDouble(Measurement::seconds).sum();
        var coresByProgram = new HashMap<String, Double>();
        measurements.forEach(measurement -> measurement
                .otherCpuSecondsByProgram()
                .forEach((program, seconds) -> coresByProgram.merge(program, seconds / totalSeconds, Double::sum)));
        if (coresByProgram.isEmpty()) {
            return "No CPU use by other programs was recorded.";
        }
        String programs = coresByProgram.entrySet().stream()
                .filter(entry -> entry.getValue() >= MIN_NAMED_CORES)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MAX_NAMED_PROGRAMS)
                .map(entry -> String.format(Locale.ROOT, "%s %.2f", entry.getKey(), entry.getValue()))
                .collect(joining(", "));
        return programs.isEmpty()
                ? "No other program averaged 0.01 cores."
                : "Other programs' CPU, in cores: " + programs + ".";
    }

    private static List<String> createRow(Series series) {
        return CaseTables.createRow(
                series.getLabel(),
                COMPONENTS.stream()
                        .map(component -> computeFraction(series, component)
                                .map(fraction -> String.format(Locale.ROOT, "%.1f%%", 100 * fraction))
                                .orElse(CaseTables.ABSENT)));
    }

    private static Bar createBar(CpuEstimate cpu) {
        double userFraction =
                computeFraction(cpu.series(), CpuBreakdown::userSeconds).orElseThrow();
        return new Bar(cpu.series().getName(), userFraction * cpu.getMicros(), (1 - userFraction) * cpu.getMicros());
    }

    /** Averages a component's fraction over the valid runs that measured it. */
    private static Optional<Double> computeFraction(Series series, Function<CpuBreakdown, @Nullable Double> component) {
        return listBreakdowns(series).stream()
                .flatMap(breakdown -> Stream.ofNullable(component.apply(breakdown))
                        .map(seconds -> seconds / (breakdown.userSeconds() + breakdown.kernelSeconds())))
                .mapToDouble(Double::doubleValue)
                .average()
                .stream()
                .boxed()
                .findFirst();
    }

    private static List<CpuBreakdown> listBreakdowns(Series series) {
        return series.getValidRuns().stream()
                .flatMap(run -> Stream.ofNullable(run.measurement().targetCpuBreakdown()))
                .filter(breakdown -> breakdown.userSeconds() + breakdown.kernelSeconds() > 0)
                .toList();
    }
}
