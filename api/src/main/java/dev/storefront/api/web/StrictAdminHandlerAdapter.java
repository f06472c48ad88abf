package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import dev.storefront.api.text.UnknownNames;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.MethodParameter;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Rejects an admin request with input that its controller method does not declare, before the method runs: a query
 * parameter without a {@link RequestParam}, or any body field if the method has no {@link RequestBody} or
 * {@link RequestContent}. {@link JsonRequestReader} checks the fields of a declared body.
 */
final class StrictAdminHandlerAdapter extends RequestMappingHandlerAdapter {
    record EmptyBody() {}

    @Override
    public Mono<HandlerResult> handle(ServerWebExchange exchange, Object handler) {
        ServerHttpRequest request = exchange.getRequest();
        if (!AdminAuthenticationFilter.requiresToken(request.getPath().pathWithinApplication())) {
            return super.handle(exchange, handler);
        }
        List<MethodParameter> parameters = Arrays.asList(((HandlerMethod) handler).getMethodParameters());
        return Mono.fromRunnable(() -> validateQueryParameters(request, parameters))
                .then(Mono.defer(() -> declaresBody(parameters) ? Mono.empty() : validateEmptyBody(request)))
                .then(Mono.defer(() -> super.handle(exchange, handler)));
    }

    private static void validateQueryParameters(ServerHttpRequest request, List<MethodParameter> parameters) {
        List<String> declaredNames = parameters.stream()
                .<String>mapMulti((parameter, names) -> {
                    RequestParam annotation = parameter.getParameterAnnotation(RequestParam.class);
                    if (annotation != null) {
                        names.accept(
                                annotation.name().isEmpty()
                                        ? parameter.getParameter().getName()
                                        : annotation.name());
                    }
                })
                .toList();
        for (String name : request.getQueryParams().keySet()) {
            if (!declaredNames.contains(name)) {
                throw new DomainException(
                        ErrorCode.INVALID_QUERY, UnknownNames.formatError("query parameter", name, declaredNames));
            }
            // Spring would treat ?dry_run as absent, and the import would commit.
            if (request.getQueryParams().getFirst(name) == null) {
                throw new DomainException(ErrorCode.INVALID_QUERY, name + " has no value; expected " + name + "=VALUE");
            }
        }
    }

    private static boolean declaresBody(List<MethodParameter> parameters) {
        return parameters.stream()
                .anyMatch(parameter -> parameter.hasParameterAnnotation(RequestBody.class)
                        || parameter.getParameterType() == RequestContent.class);
    }

    private static Mono<Void> validateEmptyBody(ServerHttpRequest request) {
        return new StreamingRequestContent(request)
                .readBytes()
                .filter(body -> body.length > 0)
                .map(body -> Json.readKnownFields(body, EmptyBody.class))
                .then();
    }
}
