package dev.storefront.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.SampleRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlameGraphRunnerTest {
    @Test
    void schedulesOneSteadyLoadForEachSupportedScenario() {
        BenchmarkPlan plan = BenchmarkPlan.from(new EnvironmentVariables(
                Map.of("PLAN", "mixed:stress:300,mixed:constant:900,health:ramp:40:5s,revenue:constant")));

        assertThat(FlameGraphRunner.scheduleSessions(
                        plan, List.of(SampleRun.create(_ -> {}).target())))
                .flatExtracting(BenchmarkPlan.TargetSession::cases)
                .containsExactly(
                        new BenchmarkCase("mixed", Profile.CONSTANT, 300, 20),
                        new BenchmarkCase("health", Profile.SATURATION, 40, 5));
    }
}
