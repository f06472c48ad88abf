package dev.storefront.api.web;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Gives every response the id under which its errors are logged. */
@Component
public final class RequestIdFilter implements BuiltInFilter {
    public static final String HEADER_NAME = "x-request-id";
    private static final int MAX_ID_LENGTH = 128;

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        String clientId = exchange.getRequest().getHeaders().getFirst(HEADER_NAME);
        exchange.getResponse().getHeaders().set(HEADER_NAME, resolveRequestId(clientId));
        return chain.filter(exchange);
    }

    /** Returns {@code clientId} if it is valid, otherwise a random id. */
    public static String resolveRequestId(@Nullable String clientId) {
        return clientId != null && isValidRequestId(clientId)
                ? clientId
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    /** Whether {@code id} is safe to repeat in a header and a log line. */
    public static boolean isValidRequestId(String id) {
        return !id.isEmpty() && id.length() <= MAX_ID_LENGTH && id.chars().allMatch(c -> c > ' ' && c < 0x7F);
    }
}
