package dev.storefront.api;

import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP response from a {@link TestInstance}. */
public record TestResponse(int status, String body, HttpHeaders headers) {
    public JsonNode parseJson() {
        return JsonMapper.shared().readTree(body);
    }

    /** The status and the error code, such as "400 bad_id". A success has an empty code. */
    public String getStatusAndCode() {
        return status + " " + parseJson().path("code").asString();
    }

    /** The first value of header {@code name}, or null if it is absent. */
    public String getHeader(String name) {
        return headers.firstValue(name).orElse(null);
    }
}
