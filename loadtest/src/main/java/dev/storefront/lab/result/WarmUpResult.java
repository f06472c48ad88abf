package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process's warm-up. {@code stable} is whether CPU per request had stopped decreasing at its end, and is null if that
 * was not checked. {@code cpuMicrosPerRequest} has one value for each interval of the warm-up.
 */
public record WarmUpResult(
        @JsonProperty("seconds") double seconds,
        @JsonProperty("stable") @Nullable Boolean stable,
        @JsonProperty("cpuMicrosPerRequest") List<Double> cpuMicrosPerRequest) {}
