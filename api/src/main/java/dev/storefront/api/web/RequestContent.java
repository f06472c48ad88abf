package dev.storefront.api.web;

import org.springframework.core.io.buffer.DataBuffer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A controller parameter for a body that is not bound to a record. It can be read once. */
public interface RequestContent {
    /** The {@code Content-Length}, or -1 if the request has none. */
    long getDeclaredLength();

    /** The complete body. Past 1 MiB it fails with {@code body_too_large}. */
    Mono<byte[]> readBytes();

    /** The body as it arrives, in heap buffers that need no release. Past the limit it fails with {@code body_too_large}. */
    Flux<DataBuffer> streamChunks(int maxMebibytes);
}
