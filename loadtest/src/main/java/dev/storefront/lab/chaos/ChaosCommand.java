package dev.storefront.lab.chaos;

import dev.storefront.launcher.LauncherException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "chaos", description = "Injects faults into two instances under load, and validates every response.")
public final class ChaosCommand implements Callable<Integer> {
    private static final int MAX_PRINTED_VIOLATIONS = 5;

    @Option(
            names = "--faults",
            defaultValue = "${env:FAULTS:-}",
            description = "Comma-separated; default all (FAULTS).")
    String faults = "";

    @Option(names = "--rate", defaultValue = "${env:RATE:-200}", description = "Requests per second (RATE).")
    int rate;

    @Override
    public Integer call() {
        List<Fault> selectedFaults = selectFaults();
        if (rate < 50 || rate > 5000) {
            throw new LauncherException("RATE is " + rate + "; expected 50 to 5000");
        }
        System.out.println("Starting two instances for " + rate + " mixed requests per second");
        int failedCount = 0;
        try (var runner = new ChaosRunner(rate, ExperimentLimits.DEFAULT)) {
            printRow("fault", "requests", "failed", "invalid", "changes", "max ms", "stale ms", "recovery ms", "");
            failedCount += printResult("none", runner.getBaselineResult());
            for (Fault fault : selectedFaults) {
                failedCount += printResult(fault.name(), runner.run(fault));
            }
        }
        System.out.println(failedCount == 0 ? "All experiments passed." : failedCount + " experiments failed.");
        return failedCount == 0 ? 0 : 1;
    }

    private List<Fault> selectFaults() {
        List<Fault> all = Fault.listAll();
        if (faults.isBlank()) {
            return all;
        }
        return Arrays.stream(faults.split(",", -1))
                .map(name -> all.stream()
                        .filter(fault -> fault.name().equals(name.strip()))
                        .findFirst()
                        .orElseThrow(
                                () -> new LauncherException("FAULTS has \"" + name + "\"; expected some of " + all)))
                .toList();
    }

    private static int printResult(String name, FaultExperiment.ExperimentResult experimentResult) {
        List<RequestResult> results = experimentResult.results();
        printRow(
                name,
                results.size(),
                results.stream().filter(RequestResult::isFailure).count(),
                results.stream()
                        .filter(result -> result.validationError() != null)
                        .count(),
                experimentResult.priceChangeCount(),
                experimentResult.maxLatency().toMillis(),
                experimentResult.maxStaleness().toMillis(),
                experimentResult.recoveryTime().toMillis(),
                String.join("; ", experimentResult.diagnostics()));
        List<String> violations = experimentResult.violations();
        violations.stream()
                .limit(MAX_PRINTED_VIOLATIONS)
                .forEach(violation -> System.out.println("  VIOLATION: " + violation));
        if (violations.size() > MAX_PRINTED_VIOLATIONS) {
            System.out.println("  and " + (violations.size() - MAX_PRINTED_VIOLATIONS) + " more");
        }
        return violations.isEmpty() ? 0 : 1;
    }

    private static void printRow(Object... values) {
        System.out.println(
                "%-22s %8s %7s %6s %8s %11s %9s %12s  %s".formatted(values).stripTrailing());
    }
}
