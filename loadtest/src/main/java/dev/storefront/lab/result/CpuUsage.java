package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The CPU time that a process used during {@code elapsedSeconds}, and the time its container was throttled. */
public record CpuUsage(
        @JsonProperty("elapsed") double elapsedSeconds,
        @JsonProperty("used") double usedSeconds,
        @JsonProperty("busiestThread") double busiestThreadSeconds,
        @JsonProperty("throttled") double throttledSeconds) {
    public static final CpuUsage NONE = new CpuUsage(0, 0, 0, 0);

    public double getCores() {
        return elapsedSeconds == 0 ? 0 : usedSeconds / elapsedSeconds;
    }

    public double getBusiestThreadUtilization() {
        return elapsedSeconds == 0 ? 0 : busiestThreadSeconds / elapsedSeconds;
    }
}
