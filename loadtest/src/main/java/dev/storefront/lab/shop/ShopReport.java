package dev.storefront.lab.shop;

import java.util.Comparator;
import java.util.Locale;

/** Formats the results of two shops as one Markdown table, followed by the search budget's status. */
final class ShopReport {
    private static final int SEARCH_BUDGET_MILLIS = 50;

    private ShopReport() {}

    static String formatReport(ShopResult small, ShopResult large) {
        var report = new StringBuilder(String.format(
                Locale.ROOT, """
                Small: %,d products, %d stored runs. Large: %,d products, %d stored runs.
                One client, SVC_MEM=512m, fsync on. Milliseconds, unless marked s. CPU is per operation, over all \
                server processes.

                | Route or command | Case | Count | Small p50 | p99 | CPU | Large p50 | p99 | CPU |
                |---|---|--:|--:|--:|--:|--:|--:|--:|
                """, small.rowCount(), small.reportRunCount(), large.rowCount(), large.reportRunCount()));
        for (int i = 0; i < large.timings().size(); i++) {
            Timing timing = large.timings().get(i);
            report.append("| %s | %s | %s | %s | %s |\n"
                    .formatted(
                            timing.operation(),
                            timing.label(),
                            timing.sampleCount(),
                            formatColumns(small.timings().get(i)),
                            formatColumns(timing)));
        }
        if (!Double.isNaN(large.peakMib())) {
            report.append(String.format(
                    Locale.ROOT,
                    "\nThe service's peak memory through import and export: %.0f MiB small, %.0f MiB large.",
                    small.peakMib(),
                    large.peakMib()));
        }
        return report + "\n" + describeSearchBudget(large) + "\n";
    }

    private static String describeSearchBudget(ShopResult result) {
        Timing slowest = result.timings().stream()
                .filter(timing -> timing.operation().equals(CatalogRequests.SEARCH_ROUTE))
                .max(Comparator.comparingDouble(Timing::p99Millis))
                .orElseThrow();
        return String.format(
                Locale.ROOT,
                "Search budget (p99 under %d ms) at %,d products: %s. The highest p99 is %.1f ms (%s).",
                SEARCH_BUDGET_MILLIS,
                result.rowCount(),
                slowest.p99Millis() < SEARCH_BUDGET_MILLIS ? "met" : "MISSED",
                slowest.p99Millis(),
                slowest.label());
    }

    private static String formatColumns(Timing timing) {
        return formatMillis(timing.p50Millis()) + " | "
                + (timing.sampleCount() == 1 ? "" : formatMillis(timing.p99Millis())) + " | "
                + formatMillis(timing.cpuMillis());
    }

    private static String formatMillis(double millis) {
        if (Double.isNaN(millis)) {
            return "";
        }
        return millis < 1000
                ? String.format(Locale.ROOT, "%.1f", millis)
                : String.format(Locale.ROOT, "%.1f s", millis / 1000);
    }
}
