package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A load profile. A process runs profiles in this order, so that heavy load cannot inflate an earlier memory metric.
 */
public enum Profile {
    @JsonProperty("COLD")
    COLD("cold"),
    @JsonProperty("CONSTANT")
    CONSTANT("constant"),
    @JsonProperty("RAMP")
    RAMP("ramp"),
    @JsonProperty("STRESS")
    STRESS("stress"),
    @JsonProperty("CAPACITY")
    CAPACITY("capacity"),
    @JsonProperty("SATURATION")
    SATURATION("saturation");

    private final String id;

    Profile(String id) {
        this.id = id;
    }

    /** Returns the name used in PROFILE, PLAN, file names and results.csv. */
    public String getId() {
        return id;
    }

    /** Whether virtual users wait for each response, instead of arriving at a fixed rate. */
    public boolean isClosedLoop() {
        return this == RAMP || this == SATURATION;
    }

    public boolean measuresMaxThroughput() {
        return this == CAPACITY || this == SATURATION;
    }
}
