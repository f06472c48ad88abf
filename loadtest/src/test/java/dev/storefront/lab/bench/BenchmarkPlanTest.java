package dev.storefront.lab.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.LauncherException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BenchmarkPlanTest {
    @Test
    void readsReleasedEnvironmentVariables() {
        BenchmarkPlan plan = createPlan(Map.of(
                "SCENARIO",
                "home",
                "PROFILE",
                "stress,ramp",
                "RATE",
                "7",
                "VUS",
                "8",
                "DURATION",
                "9s",
                "REPEATS",
                "2",
                "WARMUP",
                "4s",
                "SKEW",
                "1.5",
                "SEED",
                "6",
                "PARITY",
                "0"));

        assertThat(plan)
                .isEqualTo(new BenchmarkPlan(
                        List.of(
                                new BenchmarkCase("home", Profile.STRESS, 7, 9),
                                new BenchmarkCase("home", Profile.RAMP, 8, 9)),
                        2,
                        new WarmUpPolicy(4, 90),
                        1.5,
                        6,
                        false));
        assertThat(createPlan(Map.of("QUICK", "1")))
                .isEqualTo(new BenchmarkPlan(
                        List.of(new BenchmarkCase("mixed", Profile.CONSTANT, 500, 12)),
                        1,
                        new WarmUpPolicy(4, 30),
                        0,
                        1,
                        true));
    }

    @Test
    void defaultsToThreeRepeatsOfMixedAt500PerSecond() {
        BenchmarkPlan plan = createPlan(Map.of());

        assertThat(plan.cases()).containsExactly(new BenchmarkCase("mixed", Profile.CONSTANT, 500, 60));
        assertThat(plan.repeatCount()).isEqualTo(3);
    }

    @Test
    void expandsListsAndUsesVirtualUsersForClosedLoopProfiles() {
        assertThat(createPlan(Map.of("PROFILE", "constant,saturation", "RATE", "500,1500", "DURATION", "2m"))
                        .cases())
                .containsExactly(
                        new BenchmarkCase("mixed", Profile.CONSTANT, 500, 120),
                        new BenchmarkCase("mixed", Profile.CONSTANT, 1500, 120),
                        new BenchmarkCase("mixed", Profile.SATURATION, 256, 120));
    }

    @Test
    void ordersCasesByLoadWithOneColdCasePerProcess() {
        BenchmarkPlan plan = createPlan(
                Map.of(
                        "REPEATS", "1",
                        "PLAN",
                                "mixed:saturation,mixed:constant:1500,health:ramp,mixed:constant:500,mixed:cold:900,mixed:cold"));

        assertThat(plan.scheduleSessions(List.of(createTarget("go", "core"))))
                .map(session -> session.cases().stream()
                        .map(benchmarkCase -> benchmarkCase.profile().getId() + " " + benchmarkCase.level())
                        .collect(joining(", ")))
                .containsExactly("cold 500", "cold 900, constant 500, constant 1500, saturation 256", "ramp 50");
    }

    @Test
    void interleavesRepeatsAndSkipsTargetsWithoutWorkload() {
        List<TargetMetadata> targets =
                List.of(createTarget("a", "revenue"), createTarget("b", "revenue"), createTarget("c", "core"));

        assertThat(createPlan(Map.of("SCENARIO", "revenue", "REPEATS", "2")).scheduleSessions(targets))
                .map(session -> session.target().name() + session.repeat())
                .containsExactly("a1", "b1", "b2", "a2");
    }

    @Test
    void schedulesHealthOnCoreAndMinimalTargets() {
        List<TargetMetadata> targets = List.of(
                createTarget("full", "core"), createTarget("minimal", "health"), createTarget("json", "revenue"));

        assertThat(createPlan(Map.of("SCENARIO", "mixed,health", "REPEATS", "1"))
                        .scheduleSessions(targets))
                .map(session -> session.target().name() + " "
                        + session.cases().getFirst().scenario())
                .containsExactly("full mixed", "full health", "minimal health");
    }

    @Test
    void describesPlanWithDurationRange() {
        BenchmarkPlan plan = createPlan(Map.of("SCENARIO", "mixed,health,revenue", "REPEATS", "2", "DURATION", "10s"));

        assertThat(PlanDescription.describePlan(
                        plan, List.of(createTarget("full", "core"), createTarget("minimal", "health"))))
                .isEqualTo("""
                        mixed, 500/s, 10 s: full
                        health, 500/s, 10 s: full, minimal
                        revenue, 500/s, 10 s: no target serves it
                        Repeats: 2
                        Runs: 6
                        Warm-up: 8 s to 90 s, until CPU per request is stable, for each of 6 processes
                        Parity: the routes of mixed, health, revenue
                        Estimated duration, without builds: 3 min 07 s, or up to 11 min 19 s if no warm-up becomes stable""");
    }

    @Test
    void rejectsInvalidSettingAndReportsItsValue() {
        Map.of("RATE", "fast", "DURATION", "1.5s", "SCENARIO", "shop", "PROFILE", "soak", "PLAN", "mixed", "SKEW", "-1")
                .forEach((name, value) -> assertThatThrownBy(() -> createPlan(Map.of(name, value)))
                        .isInstanceOf(LauncherException.class)
                        .hasMessageContaining("\"" + value + "\"; expected"));
    }

    @Test
    void capacitySearchConvergesWithinOneEighth() {
        for (int capacity : List.of(90, 500, 2700, 30_000)) {
            var sustained = new ArrayList<Integer>();
            CapacitySearch.run(500, rate -> rate <= capacity && sustained.add(rate));

            assertThat(Collections.max(sustained)).isBetween(capacity * 8 / 9, capacity);
        }
    }

    @Test
    void derivesWrkFailureAndEndpointCountsFromTotals() {
        JsonNode summary = JsonMapper.shared()
                .readTree("{\"responses\":7,\"error_statuses\":2,\"socket_errors\":1,\"timeouts\":0}");

        LoadResult load = Wrk.parseSummary(summary, List.of(List.of("home", "search", "search")));

        assertThat(load.requestCount()).isEqualTo(8);
        assertThat(load.failedCount()).isEqualTo(3);
        assertThat(load.requestsByEndpoint()).isEqualTo(Map.of("home", 3L, "search", 4L));
    }

    private static BenchmarkPlan createPlan(Map<String, String> settings) {
        return BenchmarkPlan.from(new EnvironmentVariables(settings));
    }

    private static TargetMetadata createTarget(String name, String workload) {
        return new TargetMetadata(name, name, true, true, List.of(workload), "", "");
    }
}
