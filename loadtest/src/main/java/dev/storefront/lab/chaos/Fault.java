package dev.storefront.lab.chaos;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A fault. {@code injector} injects it, sustains it and removes it. */
record Fault(String name, ExpectedBehavior expectedBehavior, Consumer<FaultExperiment> injector) {
    /** The behavior that clients must observe during the fault. */
    enum ExpectedBehavior {
        NO_FAILURE,
        NO_FAILURE_OR_DELAY,
        POSTGRES_ROUTES_UNAVAILABLE,
        UPSTREAM_ROUTES_FAIL;

        boolean allowsFailure(RequestResult result) {
            return switch (this) {
                case NO_FAILURE, NO_FAILURE_OR_DELAY -> false;
                case POSTGRES_ROUTES_UNAVAILABLE -> result.route().needsPostgres && result.status() == 503;
                case UPSTREAM_ROUTES_FAIL ->
                    result.route().needsUpstream && (result.status() == 502 || result.status() == 504);
            };
        }
    }

    /** Faults that restart an instance come last, so that no other fault is measured on a cold JVM. */
    static List<Fault> listAll() {
        return Stream.of(
                        ServerFaults.listRedisFaults(),
                        ServerFaults.listPostgresFaults(),
                        ServerFaults.listUpstreamFaults(),
                        ClientFaults.listAll(),
                        ResourceExhaustionFaults.listAll(),
                        InstanceFaults.listAll())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
