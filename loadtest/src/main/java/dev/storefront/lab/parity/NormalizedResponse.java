package dev.storefront.lab.parity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.lab.environment.LabHttpClient;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The part of a response that parity compares: every byte of a success, or the code of an error. {@code content} has
 * one char per byte, so that invalid UTF-8 is compared too.
 */
record NormalizedResponse(int status, String mediaType, String content) {
    private static final Charset BYTES = StandardCharsets.ISO_8859_1;
    private static final Pattern PROCESSED_AT = Pattern.compile(
            "(?<=\"processed_at\":\")\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)(?=\")");
    private static final int CONTEXT_LENGTH = 60;

    static NormalizedResponse createExpected(int status, String bodyOrCode) {
        return new NormalizedResponse(
                status,
                status < 400 ? "application/json" : "application/problem+json",
                new String(bodyOrCode.getBytes(UTF_8), BYTES));
    }

    static NormalizedResponse of(LabHttpClient.RawResponse response) {
        String body = new String(response.body(), BYTES);
        return new NormalizedResponse(
                response.status(),
                response.contentType().split(";", 2)[0].strip(),
                response.status() < 400 ? PROCESSED_AT.matcher(body).replaceFirst("any time") : parseErrorCode(body));
    }

    private static String parseErrorCode(String problem) {
        try {
            return JsonMapper.shared().readTree(problem).path("code").asString(problem);
        } catch (JacksonException _) {
            return problem;
        }
    }

    boolean isServerFailure() {
        return status == 0 || status >= 500;
    }

    /** Describes the first difference from {@code expected}. */
    Optional<String> findDifference(NormalizedResponse expected) {
        if (status != expected.status || (status >= 400 && !content.equals(expected.content))) {
            return Optional.of("expected " + expected.summarize() + "\n     got " + summarize());
        }
        if (!mediaType.equals(expected.mediaType)) {
            return Optional.of("expected Content-Type " + expected.mediaType + ", got \"" + mediaType + "\"");
        }
        int index = Arrays.mismatch(content.toCharArray(), expected.content.toCharArray());
        return index < 0
                ? Optional.empty()
                : Optional.of("first difference at byte " + index + ": expected " + expected.formatByte(index)
                        + ", got " + formatByte(index) + "\nexpected " + expected.formatExcerpt(index) + "\n     got "
                        + formatExcerpt(index));
    }

    String summarize() {
        return (status == 0 ? "no response:" : Integer.toString(status)) + " " + formatExcerpt(CONTEXT_LENGTH);
    }

    private String formatByte(int index) {
        return index < content.length() ? String.format("0x%02x", (int) content.charAt(index)) : "the end";
    }

    private String formatExcerpt(int index) {
        String excerpt = content.substring(
                Math.max(0, index - CONTEXT_LENGTH), Math.min(content.length(), index + CONTEXT_LENGTH));
        return new String(excerpt.getBytes(BYTES), UTF_8).replaceAll("\\p{Cntrl}", "·");
    }
}
