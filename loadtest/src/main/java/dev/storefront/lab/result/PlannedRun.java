package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/** An entry of plan.json: a run that the benchmark was going to make. */
public record PlannedRun(
        @JsonProperty("target") String targetName,
        @JsonProperty("cell") BenchmarkCase benchmarkCase,
        @JsonProperty("repeat") int repeat) {
    static PlannedRun of(Run run) {
        return new PlannedRun(run.target().name(), run.benchmarkCase(), run.repeat());
    }
}
