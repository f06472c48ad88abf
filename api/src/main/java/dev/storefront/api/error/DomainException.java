package dev.storefront.api.error;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An expected failure, without a stack trace. The message is sent to the client, so it names the invalid value and the
 * expected one and contains no internals. The cause is only logged.
 */
public class DomainException extends RuntimeException {
    private final ErrorCode code;

    public DomainException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public DomainException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.code = code;
    }

    public ErrorCode getCode() {
        return code;
    }

    /** Structured data about the failure, by field name, in output order. */
    public Map<String, Object> getDetails() {
        return Map.of();
    }
}
