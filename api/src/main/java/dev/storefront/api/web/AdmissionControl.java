package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Limits the requests in flight to {@code MAX_IN_FLIGHT}, and their bodies to a fraction of the heap. */
@Component
public final class AdmissionControl {
    private static final Set<String> EXEMPT_PATHS = Set.of("/health", "/ready", "/admin/metrics");
    // Bodies up to this size are bounded by maxInFlight instead, so large bodies cannot starve them.
    private static final int UNCOUNTED_BODY_BYTES = 4096;
    // A body is copied several times: into parsed values, cache keys and statement parameters.
    private static final long MAX_BODY_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 32L << 20);
    private static final Duration BODY_RETRY_INTERVAL = Duration.ofMillis(250);
    private static final int MAX_BODY_RETRY_COUNT = 20;

    private final int maxInFlight;
    private final AtomicInteger inFlightCount = new AtomicInteger();
    private final AtomicLong inFlightBodyBytes = new AtomicLong();
    private volatile boolean draining;

    AdmissionControl(WebProperties properties, MeterRegistry meters) {
        maxInFlight = properties.maxInFlight();
        meters.gauge("http.server.in.flight", inFlightCount);
        meters.gauge("http.server.in.flight.body.bytes", inFlightBodyBytes);
    }

    /** Throws {@code unavailable} at the limit. Otherwise the caller must release the permit when it has responded. */
    public Permit acquirePermit(String path) {
        if (inFlightCount.incrementAndGet() > maxInFlight && !EXEMPT_PATHS.contains(path)) {
            inFlightCount.decrementAndGet();
            throw new DomainException(ErrorCode.UNAVAILABLE, "Too many requests are in flight; retry later");
        }
        return new Permit(path);
    }

    public boolean isIdle() {
        return inFlightCount.get() == 0;
    }

    /** From now on each response closes its connection, so that the client reconnects to another instance. */
    public void startDraining() {
        draining = true;
    }

    public boolean isDraining() {
        return draining;
    }

    /** One admitted request, and the memory of its body. */
    public final class Permit {
        private final String path;
        private long reservedBytes;
        private boolean released;

        private Permit(String path) {
            this.path = path;
        }

        /** Raises this request's reservation to {@code bodyBytes}, or throws {@code unavailable}. */
        public void reserveBodyBytes(int bodyBytes) {
            if (!tryReserveBodyBytes(bodyBytes)) {
                throw new DomainException(
                        ErrorCode.UNAVAILABLE, "Too many large request bodies are in flight; retry later");
            }
        }

        /**
         * As {@link #reserveBodyBytes}, but first waits for memory, with the body unread. A rejection at once would let
         * a client that retries occupy the event loops with bodies to discard.
         */
        Mono<Void> awaitBodyBytes(int bodyBytes) {
            if (tryReserveBodyBytes(bodyBytes)) {
                return Mono.empty();
            }
            return Flux.interval(BODY_RETRY_INTERVAL)
                    .take(MAX_BODY_RETRY_COUNT)
                    .takeUntil(_ -> tryReserveBodyBytes(bodyBytes))
                    .then(Mono.fromRunnable(() -> reserveBodyBytes(bodyBytes)));
        }

        private boolean tryReserveBodyBytes(int bodyBytes) {
            return bodyBytes <= UNCOUNTED_BODY_BYTES || tryRaiseReservation(bodyBytes);
        }

        private synchronized boolean tryRaiseReservation(int bodyBytes) {
            long addedBytes = bodyBytes - reservedBytes;
            if (released || addedBytes <= 0) {
                return true;
            }
            // Admin requests are authenticated before admission, and anonymous clients must not block them.
            if (inFlightBodyBytes.addAndGet(addedBytes) > MAX_BODY_BYTES && !path.startsWith("/admin/")) {
                inFlightBodyBytes.addAndGet(-addedBytes);
                return false;
            }
            reservedBytes = bodyBytes;
            return true;
        }

        public synchronized void release() {
            released = true;
            inFlightCount.decrementAndGet();
            if (reservedBytes > 0) {
                inFlightBodyBytes.addAndGet(-reservedBytes);
            }
        }
    }
}
