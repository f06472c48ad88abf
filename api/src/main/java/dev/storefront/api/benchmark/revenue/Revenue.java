package dev.storefront.api.benchmark.revenue;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The number of orders in a report and their exact sum, rounded once. */
public record Revenue(
        @JsonProperty("orders") int orders,
        @JsonProperty("revenue_cents") long revenueCents) {}
