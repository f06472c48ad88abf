package dev.storefront.api.benchmark.revenue;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/**
 * Bounds the uploads in progress. At the limit it aborts the slowest one instead of rejecting the new one, so that
 * stalled or trickling uploads cannot exclude other clients.
 */
final class UploadLimiter {
    static final int MAX_UPLOAD_COUNT = 256;
    /** Without it, an upload whose first chunk has not arrived yet would always be the slowest. */
    private static final long INITIAL_CREDIT_BYTES = 16 << 10;

    private final Set<Upload> uploads = new HashSet<>();

    private static final class Upload {
        final long startNanos = System.nanoTime();
        final AtomicLong byteCount = new AtomicLong(INITIAL_CREDIT_BYTES);
        final Sinks.Empty<Void> abortSignal = Sinks.empty();

        double getNanosPerByte(long nowNanos) {
            return (double) (nowNanos - startNanos) / byteCount.get();
        }
    }

    /** Returns {@code chunks}, failing with {@code unavailable} if the upload is aborted. */
    Flux<DataBuffer> limitUpload(Flux<DataBuffer> chunks) {
        return Flux.using(
                this::startUpload,
                upload -> chunks.doOnNext(chunk -> upload.byteCount.addAndGet(chunk.readableByteCount()))
                        .takeUntilOther(upload.abortSignal.asMono()),
                this::removeUpload);
    }

    private Upload startUpload() {
        var upload = new Upload();
        Upload evicted = addUpload(upload);
        if (evicted != null) {
            evicted.abortSignal.tryEmitError(new DomainException(
                    ErrorCode.UNAVAILABLE,
                    "This upload was the slowest of " + MAX_UPLOAD_COUNT + " large reports in flight; retry later"));
        }
        return upload;
    }

    /** Returns the upload that {@code upload} replaces, if any. */
    private synchronized @Nullable Upload addUpload(Upload upload) {
        Upload slowest = null;
        if (uploads.size() == MAX_UPLOAD_COUNT) {
            long nowNanos = System.nanoTime();
            slowest = Collections.max(uploads, Comparator.comparingDouble(other -> other.getNanosPerByte(nowNanos)));
            uploads.remove(slowest);
        }
        uploads.add(upload);
        return slowest;
    }

    private synchronized void removeUpload(Upload upload) {
        uploads.remove(upload);
    }
}
