package dev.storefront.lab.parity;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.Resources;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A line of cases.jsonl: a request with its exact response body, or with its error code. */
record ParityCase(
        @JsonProperty("name") String name,
        @JsonProperty("method") String method,
        @JsonProperty("path") String path,
        @JsonProperty("headers") @Nullable Map<String, String> headers,
        @JsonProperty("body") @Nullable String body,
        @JsonProperty("fill") @Nullable Fill fill,
        @JsonProperty("workload") @Nullable String workload,
        @JsonProperty("fullCatalog") boolean fullCatalog,
        @JsonProperty("usesStock") boolean usesStock,
        @JsonProperty("status") int status,
        @JsonProperty("answer") @Nullable String responseBody,
        @JsonProperty("code") @Nullable String errorCode) {

    /** Replaces the ellipsis in a body that is too long to store. */
    record Fill(
            @JsonProperty("text") String text,
            @JsonProperty("times") int repeatCount) {}

    static List<ParityCase> loadAll() {
        var reader = JsonMapper.shared()
                .readerFor(ParityCase.class)
                .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return Resources.readText("/parity/cases.jsonl")
                .lines()
                .<ParityCase>map(reader::readValue)
                .toList();
    }

    Request toRequest() {
        String text = Objects.requireNonNullElse(body, "");
        return new Request(
                Objects.requireNonNullElse(workload, "core"),
                method,
                path,
                Objects.requireNonNullElse(headers, Map.of()),
                fill == null ? text : text.replace("…", fill.text().repeat(fill.repeatCount())));
    }

    NormalizedResponse getExpectedResponse() {
        return NormalizedResponse.createExpected(
                status, requireNonNull(responseBody == null ? errorCode : responseBody));
    }
}
