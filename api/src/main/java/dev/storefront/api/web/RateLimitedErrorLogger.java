package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each kind of server error at most once in ten seconds, with a count of the suppressed occurrences. */
final class RateLimitedErrorLogger {
    private static final Logger log = LoggerFactory.getLogger(RateLimitedErrorLogger.class);
    private static final long INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private static final class Window {
        long nextLogNanos;
        long suppressedCount;
    }

    private final LongSupplier nanoClock;
    // Bounded, because keys contain only error codes, class names and source locations.
    private final Map<String, Window> windowsByKind = new HashMap<>();

    RateLimitedErrorLogger(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    synchronized void logError(DomainException error, String requestId) {
        long now = nanoClock.getAsLong();
        Window window = windowsByKind.computeIfAbsent(getKind(error), _ -> new Window());
        if (window.nextLogNanos != 0 && now - window.nextLogNanos < 0) {
            window.suppressedCount++;
            return;
        }
        Throwable cause = error.getCause();
        String line = "Request " + requestId + " failed with " + error.getCode().getWireName() + ": "
                + (cause == null ? error.getMessage() : cause)
                + (window.suppressedCount == 0
                        ? ""
                        : " (" + window.suppressedCount + " similar errors were suppressed)");
        if (error.getCode() == ErrorCode.INTERNAL) {
            log.error(line, cause);
        } else {
            log.warn(line);
        }
        window.nextLogNanos = now + INTERVAL_NANOS;
        window.suppressedCount = 0;
    }

    /** An outage is one kind, whatever its symptoms. Internal errors differ by exception type and origin. */
    private static String getKind(DomainException error) {
        Throwable cause = error.getCause();
        if (error.getCode() != ErrorCode.INTERNAL || cause == null) {
            return error.getCode().name();
        }
        return cause.getClass().getName()
                + Arrays.stream(cause.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.storefront."))
                        .findFirst();
    }
}
