package dev.storefront.lab.report;

import dev.storefront.lab.result.BackendCallCounts;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.MedianRange;
import dev.storefront.lab.result.Metric;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunConfiguration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The latency that the mock adds: uniform within {@code jitterMillis} of {@code latencyMillis}. */
record MockDelay(double latencyMillis, double jitterMillis) {
    /** Describes the mock's contribution to the latency of one case. */
    static String describe(List<Series> caseSeries) {
        List<Series> comparable =
                caseSeries.stream().filter(Series::isComparable).toList();
        if (comparable.isEmpty()) {
            return "No valid run shows the mock's contribution to latency.";
        }
        Run run = comparable.getFirst().getMedianRun();
        LoadResult load = run.measurement().load();
        double delayedFraction = (double) BackendCallCounts.computeMinimum(load.requestsByEndpoint())
                        .upstream()
                / load.requestCount();
        if (delayedFraction == 0) {
            return "No request in this workload waits for the mock's delay.";
        }
        MedianRange measuredP99 = MedianRange.of(comparable.stream()
                        .flatMap(series -> series.getValidRange(Metric.P99_MS).stream())
                        .mapToDouble(MedianRange::median))
                .orElseThrow();
        return read(run)
                .map(delay -> delay.describeContribution(delayedFraction, measuredP99))
                .orElse("The lab did not start this server's upstream, so its contribution to latency is unknown.");
    }

    /** Version 0.1.0 stored no configuration, and recorded these variables only if they were set. */
    private static Optional<MockDelay> read(Run run) {
        RunConfiguration configuration = run.configuration();
        if (configuration != null) {
            return Optional.of(new MockDelay(configuration.mockLatencyMillis(), configuration.mockJitterMillis()));
        }
        String latency = run.metadata().getOrDefault("LATENCY_MS", "30");
        String jitter = run.metadata().getOrDefault("JITTER_MS", "10");
        return run.measurement().calls() != null && latency.matches("\\d+") && jitter.matches("\\d+")
                ? Optional.of(new MockDelay(Double.parseDouble(latency), Double.parseDouble(jitter)))
                : Optional.empty();
    }

    private String describeContribution(double delayedFraction, MedianRange measuredP99) {
        double jitter = Math.min(jitterMillis, latencyMillis);
        // The slowest 1% of all requests are the slowest 1% / delayedFraction of the delayed ones.
        double p99 = delayedFraction < 0.01 ? 0 : latencyMillis + jitter - 2 * jitter * 0.01 / delayedFraction;
        return String.format(
                Locale.ROOT,
                "The mock upstream delays %.0f%% of requests by %.0f ± %.0f ms. That alone makes a mean of %.1f ms and"
                        + " a p99 of %.1f ms; the lowest measured p99 was %s ms.",
                100 * delayedFraction,
                latencyMillis,
                jitter,
                delayedFraction * latencyMillis,
                p99,
                Metric.P99_MS.format(measuredP99.min()));
    }
}
