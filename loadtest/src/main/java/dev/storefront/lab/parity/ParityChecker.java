package dev.storefront.lab.parity;

import dev.storefront.lab.environment.LabHttpClient;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Checks targets in sequence. The first to pass the fixed cases is the reference for the random requests. */
public final class ParityChecker {
    private static final int MAX_PRINTED_MISMATCHES = 10;
    private static final int MAX_PRINTED_REQUEST_LENGTH = 600;
    private static final int CONCURRENCY = 8;

    private record ReferenceResponse(String target, NormalizedResponse response) {}

    record ParityResult(int fixedCount, int randomCount, int comparedCount, List<String> mismatches) {}

    private final List<ParityCase> cases;
    private final List<Request> randomRequests;
    private final Map<Request, ReferenceResponse> referenceResponses = new HashMap<>();

    ParityChecker(List<ParityCase> cases, List<Request> randomRequests) {
        this.cases = cases;
        this.randomRequests = randomRequests;
    }

    /**
     * Prints the results, and throws if any target differs. Returns the targets that did not start, with the reason.
     */
    public static Map<TargetMetadata, String> checkAllTargets(
            TestEnvironment testEnvironment, int productCount, int seed) {
        return checkTargets(testEnvironment, productCount, seed, testEnvironment.getTargets(), _ -> true);
    }

    /** Like {@link #checkAllTargets}, but only for the routes of {@code scenarios} and the targets that serve one. */
    public static Map<TargetMetadata, String> checkScenarios(
            TestEnvironment testEnvironment, int productCount, int seed, List<String> scenarios) {
        List<TargetMetadata> targets = testEnvironment.getTargets().stream()
                .filter(target ->
                        scenarios.stream().anyMatch(scenario -> ScenarioMix.isSupported(scenario, target.workloads())))
                .toList();
        return checkTargets(
                testEnvironment, productCount, seed, targets, ScenarioMix.DEFAULT.createRouteFilter(scenarios));
    }

    private static Map<TargetMetadata, String> checkTargets(
            TestEnvironment testEnvironment,
            int productCount,
            int seed,
            List<TargetMetadata> targets,
            Predicate<Request> routeFilter) {
        boolean ownWarehouse = testEnvironment.getBackends().isPresent();
        List<ParityCase> cases = ParityCase.loadAll().stream()
                .filter(item -> !item.fullCatalog() || productCount == Project.DEFAULT_DEMO_PRODUCT_COUNT)
                .filter(item -> !item.usesStock() || ownWarehouse)
                .filter(item -> routeFilter.test(item.toRequest()))
                .toList();
        var checker = new ParityChecker(
                cases,
                RandomRequests.generate(seed, productCount).stream()
                        .filter(routeFilter)
                        .toList());
        boolean usesStock = cases.stream().anyMatch(ParityCase::usesStock);
        var failedTargets = new ArrayList<String>();
        var startupFailures = new LinkedHashMap<TargetMetadata, String>();
        boolean stockConsumed = false;
        for (TargetMetadata targetMetadata : targets) {
            if (usesStock && targetMetadata.workloads().contains("processorder")) {
                if (stockConsumed) {
                    testEnvironment.restartMock();
                }
                stockConsumed = true;
            }
            TargetServer server;
            try {
                server = testEnvironment.start(targetMetadata);
            } catch (LauncherException e) {
                if (ShutdownHooks.isShuttingDown()) {
                    throw e;
                }
                System.out.printf("Parity %-16s NOT CHECKED: %s%n", targetMetadata.name(), e.getMessage());
                startupFailures.put(targetMetadata, e.getSummary());
                continue;
            }
            try (server) {
                ParityResult result = checker.checkTarget(targetMetadata, testEnvironment.getUrl());
                printResult(targetMetadata, result);
                if (!result.mismatches().isEmpty()) {
                    failedTargets.add(targetMetadata.name());
                }
            }
        }
        if (!failedTargets.isEmpty()) {
            throw new LauncherException(
                    "parity failed for " + String.join(", ", failedTargets) + " (SEED=" + seed + ")");
        }
        return startupFailures;
    }

    ParityResult checkTarget(TargetMetadata targetMetadata, String url) {
        var mismatches = new ArrayList<String>();
        List<ParityCase> fixed = cases.stream()
                .filter(item -> supportsRequest(targetMetadata, item.toRequest()))
                .toList();
        for (ParityCase item : fixed) { // Sequential, because later orders depend on the remaining stock.
            NormalizedResponse.of(LabHttpClient.send(url, item.toRequest()))
                    .findDifference(item.getExpectedResponse())
                    .ifPresent(difference -> mismatches.add(formatMismatch(item.name(), item.toRequest(), difference)));
        }
        List<Request> random = randomRequests.stream()
                .filter(item -> supportsRequest(targetMetadata, item))
                .toList();
        List<LabHttpClient.RawResponse> responses = LabHttpClient.sendAll(url, random, CONCURRENCY);
        if (fixed.isEmpty() && random.isEmpty()) {
            mismatches.add("no request was checked for workloads " + targetMetadata.workloads() + "; expected any of "
                    + String.join(", ", ScenarioMix.WORKLOADS));
        }
        boolean passedFixedCases = mismatches.isEmpty();
        int comparedCount = 0;
        for (int index = 0; index < random.size(); index++) {
            Request request = random.get(index);
            NormalizedResponse response = NormalizedResponse.of(responses.get(index));
            if (response.isServerFailure()) {
                mismatches.add(formatMismatch("random request", request, "got " + response.summarize()));
                continue;
            }
            ReferenceResponse reference =
                    referenceResponses.getOrDefault(request, new ReferenceResponse(targetMetadata.name(), response));
            if (passedFixedCases) {
                referenceResponses.put(request, reference);
            }
            comparedCount += reference.target().equals(targetMetadata.name()) ? 0 : 1;
            response.findDifference(reference.response())
                    .ifPresent(difference -> mismatches.add(
                            formatMismatch("random request, against " + reference.target(), request, difference)));
        }
        return new ParityResult(fixed.size(), random.size(), comparedCount, mismatches);
    }

    private static boolean supportsRequest(TargetMetadata targetMetadata, Request request) {
        return ScenarioMix.isSupported(request.endpoint(), targetMetadata.workloads());
    }

    private static String formatMismatch(String name, Request request, String difference) {
        String requestText = request.method() + " " + request.path() + " " + request.body();
        String excerpt = requestText.length() > MAX_PRINTED_REQUEST_LENGTH
                ? requestText.substring(0, MAX_PRINTED_REQUEST_LENGTH) + "…"
                : requestText;
        return name + "\n" + (excerpt + "\n" + difference).indent(4);
    }

    private static void printResult(TargetMetadata targetMetadata, ParityResult result) {
        List<String> mismatches = result.mismatches();
        System.out.printf(
                "Parity %-16s %s: %d fixed cases, %d random requests (%d compared with an earlier target)%n",
                targetMetadata.name(),
                mismatches.isEmpty() ? "ok" : mismatches.size() + " MISMATCHES",
                result.fixedCount(),
                result.randomCount(),
                result.comparedCount());
        mismatches.stream().limit(MAX_PRINTED_MISMATCHES).forEach(mismatch -> System.out.print(mismatch.indent(2)));
    }
}
