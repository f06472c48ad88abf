package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;

/** A value in the summary table, with a {@code detail} that may be empty. */
record Cell(
        @JsonProperty("text") String text,
        @JsonProperty("detail") String detail) {
    String format() {
        return detail.isEmpty() ? text : text + " (" + detail + ")";
    }
}
