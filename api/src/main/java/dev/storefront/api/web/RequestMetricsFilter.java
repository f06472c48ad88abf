package dev.storefront.api.web;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import reactor.core.publisher.Mono;
import reactor.core.publisher.SignalType;

/** Times every request that WebFlux handles. */
@Component
final class RequestMetricsFilter implements BuiltInFilter {
    private static final int CLIENT_CLOSED_REQUEST = 499;
    private static final Set<HttpMethod> STANDARD_METHODS = Set.of(HttpMethod.values());

    private final RequestMetrics metrics;
    private final RequestMappingHandlerMapping handlerMapping;

    RequestMetricsFilter(RequestMetrics metrics, RequestMappingHandlerMapping handlerMapping) {
        this.metrics = metrics;
        this.handlerMapping = handlerMapping;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        long startNanos = System.nanoTime();
        AtomicInteger errorStatus = new AtomicInteger();
        return chain.filter(exchange)
                .onErrorResume(error -> {
                    errorStatus.set(ErrorMapper.getStatus(error));
                    return resolveRoute(exchange).then(Mono.error(error));
                })
                .doFinally(signal -> getTimers(exchange)
                        .recordRequest(
                                signal == SignalType.ON_ERROR
                                        ? errorStatus.get()
                                        : getStatus(exchange.getResponse(), signal),
                                startNanos));
    }

    /** A request that a filter rejected has not been mapped to a route yet. */
    private Mono<?> resolveRoute(ServerWebExchange exchange) {
        return exchange.getAttributes().containsKey(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE)
                ? Mono.empty()
                : handlerMapping.getHandler(exchange).onErrorComplete();
    }

    private static int getStatus(ServerHttpResponse response, SignalType signal) {
        if (signal == SignalType.CANCEL && !response.isCommitted()) {
            return CLIENT_CLOSED_REQUEST;
        }
        return Objects.requireNonNullElse(response.getStatusCode(), HttpStatus.OK)
                .value();
    }

    private RequestMetrics.RouteTimers getTimers(ServerWebExchange exchange) {
        PathPattern pattern = exchange.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
        HttpMethod method = exchange.getRequest().getMethod();
        if (pattern == null || !STANDARD_METHODS.contains(method)) {
            return metrics.getTimers("other", "unmatched");
        }
        return metrics.getTimers(method.equals(HttpMethod.HEAD) ? "GET" : method.name(), pattern.getPatternString());
    }
}
