package dev.storefront.api.lifecycle;

import dev.storefront.api.web.AdmissionControl;
import java.time.Duration;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Stops before the server does, and keeps the port open until a load balancer has seen {@code /ready} fail. */
@Component
final class DrainLifecycle implements SmartLifecycle {
    private static final Duration IN_FLIGHT_TIMEOUT = Duration.ofSeconds(4);

    private final AdmissionControl admission;
    private final Duration drainDuration;
    private volatile boolean running;

    DrainLifecycle(AdmissionControl admission, LifecycleProperties properties) {
        this.admission = admission;
        drainDuration = Duration.ofSeconds(properties.drainSeconds());
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop(Runnable callback) {
        stop();
        // Reactor Netty's graceful shutdown does not see fast path requests, so wait for them here.
        Flux.interval(drainDuration, Duration.ofMillis(10), Schedulers.boundedElastic())
                .onBackpressureDrop()
                .filter(_ -> admission.isIdle())
                .next()
                .timeout(drainDuration.plus(IN_FLIGHT_TIMEOUT), Mono.empty(), Schedulers.boundedElastic())
                .doOnTerminate(callback)
                .subscribe();
    }

    @Override
    public void stop() {
        running = false;
        admission.startDraining();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
