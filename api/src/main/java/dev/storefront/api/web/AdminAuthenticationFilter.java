package dev.storefront.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/** Requires {@code ADMIN_TOKEN} for every path under {@code /admin}. With no token set, it rejects all of them. */
@Component
public final class AdminAuthenticationFilter implements BuiltInFilter {
    // The same matcher as the request mappings use, so that no encoding of a path reaches a route but not this filter.
    private static final PathPattern ADMIN_PATHS = PathPatternParser.defaultInstance.parse("/admin/**");
    private static final String SCHEME = "Bearer ";

    private final byte @Nullable [] expectedToken;

    AdminAuthenticationFilter(WebProperties properties) {
        String token = properties.adminToken();
        expectedToken = token == null ? null : token.getBytes(UTF_8);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (requiresToken(request.getPath().pathWithinApplication())
                && !isAuthenticated(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION))) {
            return Mono.error(new DomainException(
                    ErrorCode.UNAUTHORIZED, "Expected the header 'Authorization: Bearer' with the ADMIN_TOKEN"));
        }
        return chain.filter(exchange);
    }

    public static boolean requiresToken(PathContainer path) {
        return ADMIN_PATHS.matches(path);
    }

    public boolean isAuthenticated(@Nullable String authorization) {
        // The running time of isEqual depends only on the length of its first argument.
        return expectedToken != null
                && authorization != null
                && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        authorization.substring(SCHEME.length()).getBytes(UTF_8), expectedToken);
    }
}
