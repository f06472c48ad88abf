package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A target's CPU time, divided in two independent ways. {@code userSeconds} and {@code kernelSeconds} add up to the
 * total. {@code gcSeconds} and {@code jitSeconds} are the parts of that total spent in dedicated threads, and are null
 * if the runtime has no such threads or their counters cannot be read.
 */
public record CpuBreakdown(
        @JsonProperty("user") double userSeconds,
        @JsonProperty("kernel") double kernelSeconds,
        @JsonProperty("gc") @Nullable Double gcSeconds,
        @JsonProperty("jit") @Nullable Double jitSeconds) {}
