package dev.storefront.api.web.fastpath;

import dev.storefront.api.web.RequestContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.AsciiString;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A request whose complete body is in memory. */
final class FastPathRequest implements RequestContent {
    private final HttpRequest head;
    private final byte[] body;
    private @Nullable Map<String, List<String>> queryParameters;

    FastPathRequest(HttpRequest head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    static int getPathLength(String target) {
        int queryIndex = target.indexOf('?');
        return queryIndex < 0 ? target.length() : queryIndex;
    }

    String getPathSuffix(int startIndex) {
        return head.uri().substring(startIndex, getPathLength(head.uri()));
    }

    @Nullable
    String getQueryParameter(String name) {
        if (queryParameters == null) {
            queryParameters = QueryStringDecoder.builder()
                    .maxParams(Integer.MAX_VALUE)
                    .build(head.uri())
                    .parameters();
        }
        return joinValues(queryParameters.getOrDefault(name, List.of()));
    }

    @Nullable
    String getHeader(AsciiString name) {
        return head.headers().contains(name) ? joinValues(head.headers().getAll(name)) : null;
    }

    /** As WebFlux converts repeated values to one string. */
    private static @Nullable String joinValues(List<String> values) {
        return switch (values.size()) {
            case 0 -> null;
            case 1 -> values.getFirst();
            default -> String.join(",", values);
        };
    }

    byte[] getBody() {
        return body;
    }

    @Override
    public long getDeclaredLength() {
        return body.length;
    }

    @Override
    public Mono<byte[]> readBytes() {
        return Mono.just(body);
    }

    @Override
    public Flux<DataBuffer> streamChunks(int maxMebibytes) {
        return Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body));
    }
}
