package dev.storefront.api.web.fastpath;

import dev.storefront.api.json.Json;
import dev.storefront.api.web.AdmissionControl;
import dev.storefront.api.web.CorsFilter;
import dev.storefront.api.web.ErrorMapper;
import dev.storefront.api.web.FastPath;
import dev.storefront.api.web.RequestIdFilter;
import dev.storefront.api.web.RequestMetrics;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;

/** Applies the built-in filters' policies to a request, calls its controller and builds the response. */
final class FastPathDispatcher {
    private static final HttpHeadersFactory HEADERS_FACTORY =
            DefaultHttpHeadersFactory.headersFactory().withNameValidation(false);
    private static final AsciiString REQUEST_ID = AsciiString.cached(RequestIdFilter.HEADER_NAME);

    private final List<FastPathRoute> routes = new ArrayList<>();
    private final AdmissionControl admission;
    private final CorsFilter cors;
    private final ErrorMapper errorMapper;

    FastPathDispatcher(
            RequestMappingHandlerMapping handlerMapping,
            AdmissionControl admission,
            CorsFilter cors,
            ErrorMapper errorMapper,
            RequestMetrics metrics) {
        this.admission = admission;
        this.cors = cors;
        this.errorMapper = errorMapper;
        Map<RequestMappingInfo, HandlerMethod> handlers = handlerMapping.getHandlerMethods();
        handlers.forEach((mapping, handler) -> {
            if (handler.hasMethodAnnotation(FastPath.class)
                    && handlers.keySet().stream().noneMatch(other -> overlaps(mapping, other))) {
                routes.add(new FastPathRoute(mapping, handler.createWithResolvedBean(), metrics));
            }
        });
    }

    /** Only WebFlux can choose between mappings that differ by a condition, such as {@code params}. */
    private static boolean overlaps(RequestMappingInfo mapping, RequestMappingInfo other) {
        Set<RequestMethod> otherMethods = other.getMethodsCondition().getMethods();
        return !mapping.equals(other)
                && !Collections.disjoint(
                        mapping.getPatternsCondition().getPatterns(),
                        other.getPatternsCondition().getPatterns())
                && (otherMethods.isEmpty()
                        || !Collections.disjoint(mapping.getMethodsCondition().getMethods(), otherMethods));
    }

    /** Null if WebFlux must handle the request. */
    @Nullable
    FastPathRoute findRoute(HttpRequest request) {
        if (!admission.isDraining()) {
            for (FastPathRoute route : routes) {
                if (route.matches(request)) {
                    return route;
                }
            }
        }
        return null;
    }

    /** Calls {@code responseWriter} exactly once, on {@code executor}. */
    void dispatch(
            FastPathRoute route,
            HttpRequest head,
            byte[] body,
            EventExecutor executor,
            Consumer<FullHttpResponse> responseWriter) {
        ResponseSubscriber subscriber = new ResponseSubscriber(route, head, executor, responseWriter);
        Mono<?> result;
        try {
            subscriber.permit = admission.acquirePermit(route.pattern);
            subscriber.permit.reserveBodyBytes(body.length);
            result = route.invokeController(new FastPathRequest(head, body));
        } catch (RuntimeException e) {
            result = Mono.error(e);
        }
        result.subscribe(subscriber);
    }

    /** Never cancels, so that the work of a disconnected client still counts against the admission limit. */
    private final class ResponseSubscriber implements CoreSubscriber<Object> {
        private final long startNanos = System.nanoTime();
        private final HttpHeaders headers = HEADERS_FACTORY.newHeaders();
        private final FastPathRoute route;
        private final EventExecutor executor;
        private final Consumer<FullHttpResponse> responseWriter;
        private final String requestId;
        private AdmissionControl.@Nullable Permit permit;
        private boolean responded;

        ResponseSubscriber(
                FastPathRoute route,
                HttpRequest head,
                EventExecutor executor,
                Consumer<FullHttpResponse> responseWriter) {
            this.route = route;
            this.executor = executor;
            this.responseWriter = responseWriter;
            requestId = RequestIdFilter.resolveRequestId(head.headers().get(REQUEST_ID));
            headers.add(REQUEST_ID, requestId);
            cors.addResponseHeaders(head.headers().get(HttpHeaderNames.ORIGIN), headers::set);
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            subscription.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(Object result) {
            FullHttpResponse response;
            try {
                response = createResponse(result);
            } catch (RuntimeException e) {
                response = createResponse(errorMapper.toResponse(e, requestId));
            }
            writeResponse(response);
        }

        @Override
        public void onError(Throwable error) {
            if (!responded) {
                onNext(errorMapper.toResponse(error, requestId));
            }
        }

        @Override
        public void onComplete() {
            if (!responded) {
                onNext(ResponseEntity.ok().build());
            }
        }

        private FullHttpResponse createResponse(Object result) {
            Object value = result instanceof ResponseEntity<?> entity ? entity.getBody() : result;
            ByteBuf content = switch (value) {
                case null -> Unpooled.EMPTY_BUFFER;
                case byte[] json -> Unpooled.wrappedBuffer(json);
                default -> Unpooled.wrappedBuffer(Json.write(value));
            };
            if (value != null) {
                headers.set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
            }
            HttpResponseStatus status = HttpResponseStatus.OK;
            if (result instanceof ResponseEntity<?> entity) {
                status = HttpResponseStatus.valueOf(entity.getStatusCode().value());
                entity.getHeaders().forEach(headers::set);
            }
            if (!status.equals(HttpResponseStatus.NOT_MODIFIED)) {
                headers.setInt(HttpHeaderNames.CONTENT_LENGTH, content.readableBytes());
            }
            return new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, status, content, headers, EmptyHttpHeaders.INSTANCE);
        }

        private void writeResponse(FullHttpResponse response) {
            responded = true;
            if (!executor.inEventLoop()) {
                executor.execute(() -> writeResponse(response));
                return;
            }
            route.timers.recordRequest(response.status().code(), startNanos);
            if (permit != null) {
                permit.release();
            }
            responseWriter.accept(response);
        }
    }
}
