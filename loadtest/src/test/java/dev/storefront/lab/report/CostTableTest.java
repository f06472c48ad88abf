package dev.storefront.lab.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.SampleRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sample run uses 200 µs a request on 2 cores, so at 60% CPU an instance serves 6,000 requests/s. */
class CostTableTest {
    private static final CostSettings SETTINGS = new CostSettings(60_000, 100, 0.1, 0.01);

    @Test
    void sizesDeploymentFromCpuAndPeakMemory() {
        CostTable costs = computeCosts(SETTINGS, SampleRun.create(run -> run.residentMib = 1024));

        // 730 h * (20 cores * $0.10 + 15 GiB * $0.01)
        assertThat(formatRow(costs, 0)).containsExactly("41.0", "10", "20", "15.0", "$1,570");
        assertThat(costs.summary())
                .isEqualTo("Serving 60,000 requests/s with p99 within 100 ms costs an estimated $1,570 a month.");
        assertThat(costs.assumptions().getFirst()).startsWith("Extrapolated from one instance at 500 requests/s.");
    }

    @ParameterizedTest
    @CsvSource({"1,2", "12000,2", "12001,3"})
    void roundsInstanceCountUpToAtLeastTwo(int rate, String expectedCount) {
        assertThat(formatRow(computeCosts(new CostSettings(rate, 100, 1, 1), SampleRun.create(_ -> {})), 0))
                .element(1)
                .isEqualTo(expectedCount);
    }

    @Test
    void costIntervalFollowsCpuInterval() {
        // The interval of 176 to 227 µs needs 9 to 12 instances.
        CostTable costs = computeCosts(
                new CostSettings(60_000, 100, 0.1, 0),
                SampleRun.createWithCpuCost("go", 190, 1),
                SampleRun.createWithCpuCost("go", 200, 2),
                SampleRun.createWithCpuCost("go", 210, 3));

        assertThat(formatRow(costs, 0)).endsWith("$1,460 ($1,314 to $1,752)");
    }

    @Test
    void marksStackThatMissedLimitOrLostRequests() {
        Run slow = SampleRun.create(run -> {
            run.target = "python";
            run.p99Millis = 100.5;
        });
        Run dropping = SampleRun.create(run -> {
            run.target = "rust";
            run.dropped = 30;
        });
        CostTable costs = computeCosts(SETTINGS, SampleRun.create(_ -> {}), slow, dropping);

        assertThat(costs.rows()).map(CostTable.Row::missesLimit).containsExactly(false, true, true);
        assertThat(formatRow(costs, 1)).startsWith("100.5 (missed the limit)");
        assertThat(formatRow(costs, 2)).startsWith("41.0 (lost requests)");
        assertThat(costs.summary()).endsWith("Missed the limit: python, rust.");
        assertThat(computeCosts(SETTINGS, slow).summary()).startsWith("No like-for-like stack met the limit");
    }

    @ParameterizedTest
    @CsvSource({"0.4,60", "0.99,10"})
    void missAtHigherRateCapsInstanceUnlessMachineWasBottleneck(double machineBusy, String expectedCount) {
        Run overloaded = SampleRun.create(run -> {
            run.level = 2000;
            run.p99Millis = 300;
            run.machineBusy = machineBusy;
        });

        assertThat(formatRow(
                        computeCosts(
                                SETTINGS,
                                SampleRun.create(_ -> {}),
                                SampleRun.create(run -> run.level = 1000),
                                overloaded),
                        0))
                .element(1)
                .isEqualTo(expectedCount);
    }

    @Test
    void readsSettingsFromEnvironment() {
        assertThat(CostSettings.from(new EnvironmentVariables(Map.of(
                        "COST_RATE", "60000", "COST_P99_MS", "100", "CPU_HOUR_PRICE", ".1", "GIB_HOUR_PRICE", "0.01"))))
                .isEqualTo(SETTINGS);
    }

    @ParameterizedTest
    @CsvSource({"COST_RATE,0", "COST_P99_MS,100ms", "CPU_HOUR_PRICE,-1", "GIB_HOUR_PRICE,NaN"})
    void rejectsInvalidSetting(String name, String value) {
        assertThatThrownBy(() -> CostSettings.from(new EnvironmentVariables(Map.of(name, value))))
                .hasMessageContainingAll(name, value);
    }

    private static CostTable computeCosts(CostSettings settings, Run... runs) {
        return CostTable.compute(SampleReport.create(runs).sections().getFirst().ranking(), settings);
    }

    private static List<String> formatRow(CostTable costs, int index) {
        return costs.rows().get(index).cells().stream().map(Cell::format).toList();
    }
}
