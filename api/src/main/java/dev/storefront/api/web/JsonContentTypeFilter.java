package dev.storefront.api.web;

import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Replaces the two kinds of {@code Content-Type} that WebFlux rejects before it calls {@link JsonRequestReader}: a
 * malformed one, and the form type that {@code curl -d} sends.
 */
@Component
final class JsonContentTypeFilter implements BuiltInFilter {
    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        if (isReadable(exchange.getRequest().getHeaders())) {
            return chain.filter(exchange);
        }
        return chain.filter(exchange.mutate()
                .request(request -> request.headers(headers -> headers.setContentType(MediaType.APPLICATION_JSON)))
                .build());
    }

    private static boolean isReadable(HttpHeaders headers) {
        try {
            return !MediaType.APPLICATION_FORM_URLENCODED.isCompatibleWith(headers.getContentType());
        } catch (InvalidMediaTypeException _) {
            return false;
        }
    }
}
