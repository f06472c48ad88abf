package dev.storefront.lab.chaos;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The result of one request. {@code status} is 0 if there was no response. */
record RequestResult(
        Route route,
        String request,
        long sentAtNanos,
        Duration latency,
        int status,
        String detail,
        Duration staleness,
        @Nullable String validationError) {

    boolean isFailure() {
        return status != 200;
    }

    String describe() {
        return request + " got " + (status == 0 ? "no response" : status) + " after " + latency.toMillis() + " ms "
                + detail;
    }
}
