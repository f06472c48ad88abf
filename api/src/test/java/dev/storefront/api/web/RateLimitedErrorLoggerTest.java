package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.CapturedLog;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RateLimitedErrorLoggerTest {
    @Test
    void suppressesOnlyRepeatsOfTheSameErrorWithinTenSeconds() {
        AtomicLong nanoClock = new AtomicLong();
        RateLimitedErrorLogger logger = new RateLimitedErrorLogger(nanoClock::get);
        DomainException first = new DomainException(ErrorCode.INTERNAL, "", new IllegalStateException());
        DomainException otherOrigin = new DomainException(ErrorCode.INTERNAL, "", new IllegalStateException());

        try (CapturedLog log = new CapturedLog()) {
            logger.logError(first, "request-1");
            logger.logError(first, "request-2");
            logger.logError(otherOrigin, "request-3");
            nanoClock.addAndGet(TimeUnit.SECONDS.toNanos(10));
            logger.logError(first, "request-4");

            assertThat(log.getText())
                    .contains("request-1", "request-3", "request-4", "(1 similar")
                    .doesNotContain("request-2");
        }
    }
}
