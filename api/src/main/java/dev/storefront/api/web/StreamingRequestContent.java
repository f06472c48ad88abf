package dev.storefront.api.web;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.ReactiveHttpInputMessage;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.channel.AbortedException;

/** Reads a body from WebFlux, within its own limit and {@link AdmissionControl}'s limit for all bodies. */
record StreamingRequestContent(ReactiveHttpInputMessage request) implements RequestContent {
    private static final int MEBIBYTE = 1 << 20;
    // Larger bodies are parsed and validated on one shared thread, so that they cannot occupy the event loops.
    private static final int MAX_EVENT_LOOP_BODY_BYTES = 64 * 1024;

    @Override
    public long getDeclaredLength() {
        return request.getHeaders().getContentLength();
    }

    @Override
    public Mono<byte[]> readBytes() {
        return Mono.deferContextual(context -> {
            AdmissionControl.Permit permit = context.get(AdmissionControl.Permit.class);
            long declaredLength = getDeclaredLength();
            // Reserved in advance, so that no part of a body is read before it is admitted.
            return permit.awaitBodyBytes(declaredLength <= MEBIBYTE ? (int) declaredLength : 0)
                    .thenMany(receiveChunks(1))
                    .collect(() -> new BodyBuffer(permit), BodyBuffer::append)
                    .map(BodyBuffer::toByteArray)
                    .flatMap(body -> body.length > MAX_EVENT_LOOP_BODY_BYTES
                            ? Mono.just(body).publishOn(Schedulers.single())
                            : Mono.just(body));
        });
    }

    @Override
    public Flux<DataBuffer> streamChunks(int maxMebibytes) {
        return receiveChunks(maxMebibytes).map(DefaultDataBufferFactory.sharedInstance::wrap);
    }

    private Flux<byte[]> receiveChunks(int maxMebibytes) {
        long maxBytes = (long) maxMebibytes * MEBIBYTE;
        if (getDeclaredLength() > maxBytes) {
            return Flux.error(createTooLargeError(maxMebibytes));
        }
        AtomicLong receivedBytes = new AtomicLong();
        return request.getBody()
                .map(StreamingRequestContent::copyAndRelease)
                .doOnDiscard(DataBuffer.class, DataBufferUtils::release)
                .doOnNext(chunk -> {
                    if (receivedBytes.addAndGet(chunk.length) > maxBytes) {
                        throw createTooLargeError(maxMebibytes);
                    }
                })
                // A disconnect during the body is a client error, so it must not be logged as a server error.
                .onErrorMap(
                        error -> error instanceof IOException || error instanceof AbortedException,
                        _ -> new DomainException(
                                ErrorCode.INVALID_JSON, "The connection closed before the end of the body"));
    }

    private static byte[] copyAndRelease(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }

    private static DomainException createTooLargeError(int maxMebibytes) {
        return new DomainException(ErrorCode.BODY_TOO_LARGE, "The body is larger than " + maxMebibytes + " MiB");
    }

    private static final class BodyBuffer {
        private final AdmissionControl.Permit permit;
        private byte[] bytes = {};
        private int size;

        BodyBuffer(AdmissionControl.Permit permit) {
            this.permit = permit;
        }

        void append(byte[] chunk) {
            int requiredCapacity = size + chunk.length;
            permit.reserveBodyBytes(requiredCapacity);
            if (requiredCapacity > bytes.length) {
                int capacity = Math.max(requiredCapacity, Math.min(2 * bytes.length, MEBIBYTE));
                bytes = Arrays.copyOf(bytes, capacity);
            }
            System.arraycopy(chunk, 0, bytes, size, chunk.length);
            size = requiredCapacity;
        }

        byte[] toByteArray() {
            return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        }
    }
}
