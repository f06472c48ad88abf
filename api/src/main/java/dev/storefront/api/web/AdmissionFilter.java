package dev.storefront.api.web;

import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Applies {@link AdmissionControl} to the requests that WebFlux handles. */
@Component
final class AdmissionFilter implements BuiltInFilter {
    private final AdmissionControl admission;

    AdmissionFilter(AdmissionControl admission) {
        this.admission = admission;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        if (admission.isDraining()) {
            exchange.getResponse().getHeaders().setConnection("close");
        }
        AdmissionControl.Permit permit = admission.acquirePermit(
                exchange.getRequest().getPath().pathWithinApplication().value());
        return chain.filter(exchange)
                .contextWrite(context -> context.put(AdmissionControl.Permit.class, permit))
                .doFinally(_ -> permit.release());
    }
}
