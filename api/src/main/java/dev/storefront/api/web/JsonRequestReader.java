package dev.storefront.api.web;

import dev.storefront.api.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.http.codec.HttpMessageReader;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads a {@code @RequestBody} record as strict JSON, whatever its {@code Content-Type}, within the body limits. */
final class JsonRequestReader implements HttpMessageReader<Object> {
    @Override
    public List<MediaType> getReadableMediaTypes() {
        return List.of(MediaType.ALL);
    }

    @Override
    public boolean canRead(ResolvableType type, @Nullable MediaType mediaType) {
        return type.toClass().isRecord();
    }

    @Override
    public Flux<Object> read(ResolvableType type, ReactiveHttpInputMessage message, Map<String, Object> hints) {
        return readMono(type, message, hints).flux();
    }

    @Override
    public Mono<Object> readMono(ResolvableType type, ReactiveHttpInputMessage message, Map<String, Object> hints) {
        return new StreamingRequestContent(message).readBytes().map(body -> Json.read(body, type.toClass()));
    }

    /** An admin route rejects unknown fields; a customer route ignores them. */
    @Override
    public Mono<Object> readMono(
            ResolvableType parameterType,
            ResolvableType type,
            ServerHttpRequest request,
            ServerHttpResponse response,
            Map<String, Object> hints) {
        return AdminAuthenticationFilter.requiresToken(request.getPath().pathWithinApplication())
                ? new StreamingRequestContent(request)
                        .readBytes()
                        .map(body -> Json.readKnownFields(body, type.toClass()))
                : readMono(type, request, hints);
    }
}
