package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.DatabaseUnavailableException;
import dev.storefront.store.SqlErrors;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.MethodNotAllowedException;
import reactor.core.Exceptions;
import reactor.core.publisher.Hooks;
import reactor.netty.channel.AbortedException;

/** The one place where an exception becomes an HTTP status and an RFC 9457 problem document. */
@Component
public final class ErrorMapper {
    private final RateLimitedErrorLogger errorLogger = new RateLimitedErrorLogger(System::nanoTime);

    static {
        // Reactor would log a stack trace for every error that arrives after its request has completed.
        RateLimitedErrorLogger droppedErrorLogger = new RateLimitedErrorLogger(System::nanoTime);
        Hooks.onErrorDropped(error -> {
            DomainException mapped = toDomainException(SqlErrors.translateError(error));
            boolean outage = error instanceof IOException
                    || error instanceof TimeoutException
                    || error instanceof AbortedException;
            if (mapped.getCode() == ErrorCode.INTERNAL && !outage) {
                droppedErrorLogger.logError(mapped, "(already completed)");
            }
        });
    }

    /** Also logs a server error under {@code requestId}. */
    public ResponseEntity<byte[]> toResponse(Throwable error, String requestId) {
        DomainException mapped = toDomainException(error);
        int status = getStatus(error);
        if (status >= 500) {
            errorLogger.logError(mapped, requestId);
        }
        ResponseEntity.BodyBuilder response = ResponseEntity.status(status);
        if (error instanceof MethodNotAllowedException notAllowed) {
            response.header(HttpHeaders.ALLOW, formatAllowedMethods(notAllowed));
        } else if (error instanceof ErrorResponse errorResponse) {
            response.headers(errorResponse.getHeaders());
        }
        return createProblem(response, status, mapped);
    }

    /** For an expected state that is not to be logged, such as a failing readiness probe. */
    public static ResponseEntity<byte[]> toUnloggedResponse(DomainException error) {
        int status = getStatus(error);
        return createProblem(ResponseEntity.status(status), status, error);
    }

    private static ResponseEntity<byte[]> createProblem(
            ResponseEntity.BodyBuilder response, int status, DomainException error) {
        switch (error.getCode()) {
            case UNAVAILABLE -> response.header(HttpHeaders.RETRY_AFTER, "1");
            case UNAUTHORIZED -> response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            default -> {}
        }
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
        problem.put("status", status);
        problem.put("detail", String.valueOf(error.getMessage()));
        problem.put("code", error.getCode().getWireName());
        problem.putAll(error.getDetails());
        return response.contentType(MediaType.APPLICATION_PROBLEM_JSON).body(Json.write(problem));
    }

    static int getStatus(Throwable error) {
        if (error instanceof ErrorResponse errorResponse) {
            return errorResponse.getStatusCode().value();
        }
        return switch (toDomainException(error).getCode()) {
            case INVALID_ID,
                    INVALID_QUERY,
                    INVALID_JSON,
                    INVALID_CART,
                    UNKNOWN_SKU,
                    INVALID_REGION,
                    INVALID_ORDER,
                    INVALID_PRODUCT -> 400;
            case UNAUTHORIZED -> 401;
            case PRODUCT_NOT_FOUND, ORDER_NOT_FOUND, NOT_FOUND -> 404;
            case METHOD_NOT_ALLOWED -> 405;
            case OUT_OF_STOCK, PRICE_CHANGED, REQUEST_IN_PROGRESS, INVALID_STATE, DUPLICATE_SKU -> 409;
            case BODY_TOO_LARGE -> 413;
            case IDEMPOTENCY_KEY_REUSED, INVALID_CATALOG -> 422;
            case UNPAID_LIMIT -> 429;
            case INTERNAL -> 500;
            case UPSTREAM_FAILED -> 502;
            case UNAVAILABLE -> 503;
            case UPSTREAM_TIMEOUT -> 504;
        };
    }

    private static DomainException toDomainException(Throwable error) {
        return switch (Exceptions.unwrap(error)) {
            case DomainException domainError -> domainError;
            case CompletionException wrapper when wrapper.getCause() != null -> toDomainException(wrapper.getCause());
            case DatabaseUnavailableException cause ->
                new DomainException(ErrorCode.UNAVAILABLE, "The database is unavailable; retry later", cause);
            case MethodNotAllowedException notAllowed ->
                new DomainException(
                        ErrorCode.METHOD_NOT_ALLOWED,
                        "The method is " + TextValidator.quote(notAllowed.getHttpMethod()) + "; expected "
                                + formatAllowedMethods(notAllowed));
            case ErrorResponse response when response.getStatusCode().is4xxClientError() -> mapClientError(response);
            case Throwable cause ->
                new DomainException(
                        ErrorCode.INTERNAL, "Internal error; the log has this request's X-Request-Id", cause);
        };
    }

    /** WebFlux's own errors, and a controller's {@code ResponseStatusException}, get the nearest code. */
    private static DomainException mapClientError(ErrorResponse response) {
        ErrorCode code = switch (response.getStatusCode().value()) {
            case 401, 403 -> ErrorCode.UNAUTHORIZED;
            case 404 -> ErrorCode.NOT_FOUND;
            case 409 -> ErrorCode.INVALID_STATE;
            case 413 -> ErrorCode.BODY_TOO_LARGE;
            default -> ErrorCode.INVALID_QUERY;
        };
        return new DomainException(
                code, Objects.requireNonNullElse(response.getBody().getDetail(), "The request was rejected"));
    }

    private static String formatAllowedMethods(MethodNotAllowedException error) {
        return error.getSupportedMethods().stream()
                .map(method -> method.equals(HttpMethod.GET) ? "GET, HEAD" : method.name())
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
