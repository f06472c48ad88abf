package dev.storefront.api.web;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** The {@code http.server.requests} timers. Tag values come from the request mappings, never from a request. */
@Component
public final class RequestMetrics {
    private static final Duration[] BUCKETS = LongStream.of(1, 5, 25, 50, 100, 250, 1000, 2500)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record RouteKey(String method, String pattern) {}

    private final MeterRegistry registry;
    private final Map<RouteKey, RouteTimers> timersByRoute = new ConcurrentHashMap<>();

    RequestMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    public RouteTimers getTimers(String method, String pattern) {
        return timersByRoute.computeIfAbsent(new RouteKey(method, pattern), RouteTimers::new);
    }

    /** One route's timers, one for each status. */
    public final class RouteTimers {
        private final RouteKey route;
        // Racing threads get the same timer from the registry, so no lock is needed.
        private final Timer[] timersByStatus = new Timer[1000];

        private RouteTimers(RouteKey route) {
            this.route = route;
        }

        public void recordRequest(int status, long startNanos) {
            Timer timer = timersByStatus[status];
            if (timer == null) {
                timer = Timer.builder("http.server.requests")
                        .tags("method", route.method(), "route", route.pattern(), "status", Integer.toString(status))
                        .serviceLevelObjectives(BUCKETS)
                        .register(registry);
                timersByStatus[status] = timer;
            }
            timer.record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
        }
    }
}
