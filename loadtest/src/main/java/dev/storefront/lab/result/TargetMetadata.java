package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.List;

/** A target's descriptor and toolchain at the time of a run, or an external server's URL. */
public record TargetMetadata(
        @JsonProperty("name") String name,
        @JsonProperty("label") String label,
        @JsonProperty("sameWork") boolean sameWork,
        @JsonProperty("peer") boolean isPeer,
        @JsonProperty("workloads") List<String> workloads,
        @JsonProperty("version") String version,
        @JsonProperty("command") String command) {

    /** The service's same-work targets, its other targets, then the peers. */
    public static final Comparator<TargetMetadata> REPORT_ORDER = Comparator.comparing(TargetMetadata::isPeer)
            .thenComparing(target -> !target.sameWork)
            .thenComparing(TargetMetadata::name);
}
