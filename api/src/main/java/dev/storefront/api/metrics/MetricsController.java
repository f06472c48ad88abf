package dev.storefront.api.metrics;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
class MetricsController {
    private final Supplier<PrometheusMeterRegistry> registry;

    MetricsController(PrometheusMeterRegistry meters) {
        // Bound at the first scrape, so that an instance that is never scraped does not load these JMX classes.
        registry = SingletonSupplier.of(() -> {
            new JvmMemoryMetrics().bindTo(meters);
            return meters;
        });
    }

    @GetMapping(path = "/admin/metrics", produces = "text/plain;version=0.0.4;charset=utf-8")
    Mono<String> scrapeMetrics() {
        return Mono.fromSupplier(() -> registry.get().scrape()).subscribeOn(Schedulers.boundedElastic());
    }
}
