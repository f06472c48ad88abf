package dev.storefront.api.httpclient;

import io.netty.handler.codec.http.HttpMethod;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An outgoing request.
 *
 * @param target the path and query, percent-encoded, relative to the client's base URL
 * @param idempotent whether the client may resend the request after a pooled connection closes without a response
 */
@SuppressWarnings("ArrayRecordComponent") // body is never modified or compared.
public record UpstreamRequest(
        HttpMethod method, String target, Map<String, String> headers, byte[] body, boolean idempotent) {
    private static final byte[] EMPTY_BODY = {};
    private static final Map<String, String> JSON_HEADERS = Map.of("content-type", "application/json");

    public static UpstreamRequest get(String target) {
        return new UpstreamRequest(HttpMethod.GET, target, Map.of(), EMPTY_BODY, true);
    }

    public static UpstreamRequest postJson(String target, byte[] json) {
        return new UpstreamRequest(HttpMethod.POST, target, JSON_HEADERS, json, false);
    }

    public UpstreamRequest withHeader(String name, String value) {
        Map<String, String> allHeaders = new LinkedHashMap<>(headers);
        allHeaders.put(name, value);
        return new UpstreamRequest(method, target, allHeaders, body, idempotent);
    }

    public UpstreamRequest markIdempotent() {
        return new UpstreamRequest(method, target, headers, body, true);
    }
}
