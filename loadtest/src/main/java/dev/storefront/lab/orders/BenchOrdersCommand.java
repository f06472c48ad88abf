package dev.storefront.lab.orders;

import dev.storefront.lab.bench.ProgressReporter;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.SettingNames;
import dev.storefront.lab.result.MedianRange;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Sql;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Both rates are read from the orders table, so only stored orders count. */
@CommandLine.Command(
        name = "bench-orders",
        description = "Compares the service's orders per second with pgbench running the same SQL.")
public final class BenchOrdersCommand implements Runnable {
    private static final int STARTUP_SECONDS = 15;
    private static final int DATABASE_CONNECTIONS = 10;
    /** Enough to keep every database connection busy. */
    private static final int HTTP_CONNECTIONS = 3 * DATABASE_CONNECTIONS;

    @Option(
            names = "--duration",
            defaultValue = "${env:DURATION:-15s}",
            description = "Duration of each run (DURATION).")
    String duration = "";

    @Option(names = "--warmup", defaultValue = "${env:WARMUP:-30s}", description = "Warm-up of the service (WARMUP).")
    String warmUp = "";

    @Option(names = "--repeats", defaultValue = "${env:REPEATS:-3}", description = "Number of runs (REPEATS).")
    int repeatCount;

    @Override
    public void run() {
        run(new EnvironmentVariables(System.getenv()), System.out);
    }

    void run(EnvironmentVariables environment, PrintStream output) {
        SettingNames.validate(environment);
        int seconds = parseSeconds("DURATION", duration);
        int warmUpSeconds = parseSeconds("WARMUP", warmUp);
        if (repeatCount < 1) {
            throw new LauncherException("REPEATS is " + repeatCount + "; expected 1 or more");
        }
        if (environment.getBoolean("DRY_RUN", false)) {
            output.println(describePlan(seconds, warmUpSeconds));
            return;
        }
        for (String executable : List.of("wrk", "pgbench")) {
            if (Platform.findExecutable(executable).isEmpty()) {
                throw new LauncherException("bench-orders needs " + executable + " on the PATH");
            }
        }
        try (var testEnvironment = new OrderTestEnvironment()) {
            String url = testEnvironment
                    .startService(Map.of("DB_POOL_SIZE", Integer.toString(DATABASE_CONNECTIONS)))
                    .getUrl();
            createWrkSpec(url, warmUpSeconds).readOutput();
            double[] service = new double[repeatCount];
            double[] pgbench = new double[repeatCount];
            output.println("| Run | Service, orders/s | pgbench, orders/s | Ratio |\n|---|--:|--:|--:|");
            for (int run = 0; run < repeatCount; run++) {
                service[run] = measureService(testEnvironment, url, seconds);
                pgbench[run] = measurePgbench(testEnvironment, seconds);
                printRow(output, Integer.toString(run + 1), service[run], pgbench[run]);
            }
            printRow(output, "Median", computeMedian(service), computeMedian(pgbench));
        }
    }

    private String describePlan(int seconds, int warmUpSeconds) {
        long runCount = 2L * repeatCount;
        return String.join(
                "\n",
                "orders, " + seconds + " s: the service under wrk, then pgbench",
                "Repeats: " + repeatCount,
                "Runs: " + runCount,
                "Warm-up: " + warmUpSeconds + " s",
                "Estimated duration, without builds: "
                        + ProgressReporter.formatDuration(STARTUP_SECONDS + warmUpSeconds + runCount * seconds));
    }

    private static double measureService(OrderTestEnvironment testEnvironment, String url, int seconds) {
        String report = resetOrdersAndRun(testEnvironment, createWrkSpec(url, seconds));
        if (report.contains("Non-2xx") || report.contains("Socket errors")) {
            throw new LauncherException("some orders failed:\n" + report);
        }
        return queryOrdersPerSecond(testEnvironment);
    }

    private static double measurePgbench(OrderTestEnvironment testEnvironment, int seconds) {
        String report =
                resetOrdersAndRun(testEnvironment, createPgbenchSpec(testEnvironment.getDatabaseUrl(), seconds));
        long storedCount = (long) testEnvironment.queryNumber("select count(*) from orders");
        if (!report.contains("actually processed: " + storedCount + "\n")) {
            throw new LauncherException("pgbench stored " + storedCount + " orders, but reports:\n" + report);
        }
        return queryOrdersPerSecond(testEnvironment);
    }

    private static String resetOrdersAndRun(OrderTestEnvironment testEnvironment, ProcessSpec load) {
        // wrk's last requests may still be running; they must not count in the next run.
        boolean idle = Polling.waitUntil(
                Duration.ofSeconds(10),
                () -> testEnvironment.queryNumber(
                                "select (coalesce(max(placed_at), '-infinity') < now() - interval '0.5 s')::int from orders")
                        == 1);
        if (!idle) {
            throw new LauncherException("orders of the previous run were still being stored after 10 s");
        }
        Sql.execute(testEnvironment.getDatabaseUrl(), "truncate orders, order_lines");
        Sql.execute(testEnvironment.getDatabaseUrl(), "checkpoint");
        return load.readOutput();
    }

    private static ProcessSpec createWrkSpec(String url, int seconds) {
        return ProcessSpec.of(
                "wrk",
                "wrk",
                "--threads=1",
                "--connections=" + HTTP_CONNECTIONS,
                "--duration=" + seconds,
                "--timeout=10",
                "--script=" + Project.getRoot().resolve("loadtest/orders/place.lua"),
                url,
                "--",
                Integer.toString(Project.DEFAULT_DEMO_PRODUCT_COUNT));
    }

    private static ProcessSpec createPgbenchSpec(String databaseUrl, int seconds) {
        return ProcessSpec.of(
                "pgbench",
                "pgbench",
                "--no-vacuum",
                "--protocol=prepared",
                "--client=" + DATABASE_CONNECTIONS,
                "--time=" + seconds,
                "--define=products=" + Project.DEFAULT_DEMO_PRODUCT_COUNT,
                "--file=" + Project.getRoot().resolve("loadtest/orders/place.sql"),
                databaseUrl);
    }

    private static double queryOrdersPerSecond(OrderTestEnvironment testEnvironment) {
        return testEnvironment.queryNumber(
                "select count(*) / nullif(extract(epoch from max(placed_at) - min(placed_at)), 0) from orders");
    }

    private static int parseSeconds(String setting, String value) {
        if (!value.matches("[1-9][0-9]{0,4}s")) {
            throw new LauncherException(setting + " is \"" + value + "\"; expected seconds, such as 15s");
        }
        return Integer.parseInt(value.replace("s", ""));
    }

    private static double computeMedian(double[] values) {
        return MedianRange.of(Arrays.stream(values)).orElseThrow().median();
    }

    private static void printRow(PrintStream output, String run, double service, double pgbench) {
        output.printf(Locale.ROOT, "| %s | %,.0f | %,.0f | %.2f |%n", run, service, pgbench, service / pgbench);
    }
}
