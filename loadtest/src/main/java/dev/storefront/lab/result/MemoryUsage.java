package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A process tree's memory. {@code residentMib} is RSS with pages shared within the tree counted once. Summed RSS counts
 * them once per worker, and summed PSS undercounts a JVM that shares libraries with the lab's JVM.
 */
public record MemoryUsage(
        @JsonProperty("resident") double residentMib,
        @JsonProperty("rss") double rssMib,
        @JsonProperty("pss") double pssMib) {}
