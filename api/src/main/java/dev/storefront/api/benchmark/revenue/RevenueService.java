package dev.storefront.api.benchmark.revenue;

import java.io.IOException;
import java.io.InputStream;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Parses a large report as it arrives, on a virtual thread, so that a slow upload blocks no other request. */
@Service
class RevenueService {
    private static final int READ_AHEAD_CHUNKS = 4;

    private final UploadLimiter uploads = new UploadLimiter();

    Mono<Revenue> calculateFromStream(Flux<DataBuffer> chunks) {
        return Mono.create(sink -> {
            Sinks.Empty<Void> cancellation = Sinks.empty();
            sink.onCancel(cancellation::tryEmitEmpty);
            Thread.ofVirtual().name("revenue").start(() -> {
                try (InputStream body = DataBufferUtils.subscriberInputStream(
                        uploads.limitUpload(chunks).takeUntilOther(cancellation.asMono()), READ_AHEAD_CHUNKS)) {
                    sink.success(RevenueCalculator.calculateRevenue(body));
                } catch (IOException | RuntimeException e) {
                    sink.error(e);
                }
            });
        });
    }
}
