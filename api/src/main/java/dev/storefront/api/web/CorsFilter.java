package dev.storefront.api.web;

import java.time.Duration;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Lets pages on {@code CORS_ORIGINS} read responses. Spring's {@code CorsWebFilter} is not used because it rejects an
 * unlisted origin with 403, which behind a TLS proxy includes the shop's own pages.
 */
@Component
public final class CorsFilter implements BuiltInFilter {
    private final Set<String> allowedOrigins;

    CorsFilter(WebProperties properties) {
        allowedOrigins = properties.corsOrigins();
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        HttpHeaders headers = exchange.getResponse().getHeaders();
        boolean allowed = addResponseHeaders(request.getHeaders().getOrigin(), headers::set);
        if (!allowed || !request.getMethod().equals(HttpMethod.OPTIONS)) {
            return chain.filter(exchange);
        }
        headers.set(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST, PUT, PATCH, DELETE");
        headers.set(
                HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS,
                "Authorization, Content-Type, Idempotency-Key, If-None-Match, X-Request-Id");
        headers.setAccessControlMaxAge(Duration.ofMinutes(10));
        exchange.getResponse().setStatusCode(HttpStatus.NO_CONTENT);
        return Mono.empty();
    }

    /** Sets the CORS headers for a request from {@code origin}, and returns whether that origin is allowed. */
    public boolean addResponseHeaders(@Nullable String origin, BiConsumer<String, String> headerSetter) {
        if (allowedOrigins.isEmpty()) {
            return false;
        }
        headerSetter.accept(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        if (origin == null || !allowedOrigins.contains(origin)) {
            return false;
        }
        headerSetter.accept(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headerSetter.accept(
                HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS,
                "ETag, Location, Retry-After, X-Request-Id, Idempotent-Replayed");
        return true;
    }
}
