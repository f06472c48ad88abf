package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;
import java.io.IOException;
import java.util.Objects;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;

/** Writes {@link ErrorMapper}'s response for any exception from a filter, the dispatcher or a controller. */
@Component
@Order(-1) // Before WebFlux's own handler, which sets a status and no body.
final class ProblemExceptionHandler implements WebExceptionHandler {
    private final ErrorMapper errorMapper;

    ProblemExceptionHandler(ErrorMapper errorMapper) {
        this.errorMapper = errorMapper;
    }

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable error) {
        ServerHttpResponse response = exchange.getResponse();
        if (error instanceof AbortedException || (error instanceof IOException && response.isCommitted())) {
            return Mono.error(error); // The client has disconnected.
        }
        String requestId = String.valueOf(response.getHeaders().getFirst(RequestIdFilter.HEADER_NAME));
        ResponseEntity<byte[]> problem = errorMapper.toResponse(describeMissingRoute(exchange, error), requestId);
        if (response.isCommitted()) {
            // Without a cause: WebFlux would mistake a database's EOFException for a client disconnect, and then end
            // the truncated response normally instead of closing the connection.
            return Mono.error(
                    new IllegalStateException("Request " + requestId + " failed after its headers were sent"));
        }
        byte[] body = Objects.requireNonNull(problem.getBody());
        response.setStatusCode(problem.getStatusCode());
        response.getHeaders().remove(HttpHeaders.CONTENT_DISPOSITION);
        response.getHeaders().putAll(problem.getHeaders());
        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }

    private static Throwable describeMissingRoute(ServerWebExchange exchange, Throwable error) {
        if (error instanceof ResponseStatusException notFound
                && notFound.getStatusCode().value() == 404
                && notFound.getReason() == null) {
            String path = TextValidator.quote(exchange.getRequest().getPath().value());
            return new DomainException(ErrorCode.NOT_FOUND, "No route matches " + path + "; see /docs");
        }
        return error;
    }
}
