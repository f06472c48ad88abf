package dev.storefront.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.WarmUpResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class WarmUpPolicyTest {
    private static final WarmUpPolicy POLICY = new WarmUpPolicy(8, 15);

    @Test
    void endsAtMinimumDespiteNoise() {
        assertThat(runWarmUp(0, 150, 100, 140, 97))
                .isEqualTo(new WarmUpResult(8, true, List.of(150.0, 100.0, 140.0, 97.0)));
    }

    @Test
    void continuesWhileCostDecreases() {
        assertThat(runWarmUp(0, 900, 500, 300, 205, 200, 200))
                .extracting(WarmUpResult::seconds, WarmUpResult::stable)
                .containsExactly(12.0, true);
    }

    @Test
    void busyCompilerIsNotStableAndEndsAtMaximum() {
        assertThat(runWarmUp(0.3, DoubleStream.generate(() -> 400).limit(8).toArray()))
                .extracting(WarmUpResult::seconds, WarmUpResult::stable)
                .containsExactly(15.0, false);
    }

    @Test
    void unmonitoredTargetGetsMinimumAndUnknownStability() {
        assertThat(POLICY.runWarmUp(_ -> Optional.empty())).isEqualTo(new WarmUpResult(8, null, List.of()));
    }

    @Test
    void derivesUnsetBoundFromOtherBound() {
        assertThat(createPolicy(Map.of())).isEqualTo(new WarmUpPolicy(8, 90));
        assertThat(createPolicy(Map.of("WARMUP", "2m"))).isEqualTo(new WarmUpPolicy(120, 120));
        assertThat(createPolicy(Map.of("WARMUP", "0"))).isEqualTo(new WarmUpPolicy(0, 0));
        assertThat(createPolicy(Map.of("MAX_WARMUP", "5s"))).isEqualTo(new WarmUpPolicy(5, 5));
        assertThat(createPolicy(Map.of("URL", "http://127.0.0.1:1"))).isEqualTo(new WarmUpPolicy(30, 30));
        assertThatThrownBy(() -> createPolicy(Map.of("WARMUP", "9s", "MAX_WARMUP", "5s")))
                .hasMessage("MAX_WARMUP is 5 s; expected at least WARMUP, which is 9 s");
    }

    private static WarmUpPolicy createPolicy(Map<String, String> variables) {
        return WarmUpPolicy.from(new EnvironmentVariables(variables));
    }

    private static WarmUpResult runWarmUp(double jitFraction, double... costs) {
        var remainingCosts = DoubleStream.of(costs).iterator();
        return POLICY.runWarmUp(_ -> Optional.of(new WarmUpPolicy.Interval(remainingCosts.nextDouble(), jitFraction)));
    }
}
