package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;

/**
 * The configuration that the lab started a target with. {@code environment} omits secrets and the variables that only
 * locate things, such as PATH and the temporary stack's addresses. The mock delays search and tax responses by {@code
 * mockLatencyMillis} plus or minus {@code mockJitterMillis}, uniformly. The CPU count is {@link Run#cpuLimit}.
 */
public record RunConfiguration(
        @JsonProperty("environment") Map<String, String> environment,
        @JsonProperty("memoryLimitMib") long memoryLimitMib,
        @JsonProperty("mockLatencyMillis") int mockLatencyMillis,
        @JsonProperty("mockJitterMillis") int mockJitterMillis) {}
