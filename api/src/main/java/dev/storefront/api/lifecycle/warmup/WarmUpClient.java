package dev.storefront.api.lifecycle.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.httpclient.ResponseReader;
import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.api.httpclient.UpstreamRequest;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.EventLoopGroup;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends a customer's mix of requests to the {@link WarmUpServer}. */
public final class WarmUpClient {
    private static final int CONCURRENCY = 16;
    private static final int REQUESTS_PER_CONNECTION = 40;
    private static final int SAMPLE_PRODUCT_COUNT = 1000;
    private static final ResponseReader<Boolean> SUCCESS_READER = (status, _, _) -> {
        ResponseReader.requireResponse(status == 200, "status 200");
        return true;
    };

    private final URI serverUrl;
    private final EventLoopGroup loops;
    private final MeterRegistry meters;

    WarmUpClient(URI serverUrl, EventLoopGroup loops, MeterRegistry meters) {
        this.serverUrl = serverUrl;
        this.loops = loops;
        this.meters = meters;
    }

    /** Stops after {@code requestCount} requests or after {@code timeout}, and returns the number that succeeded. */
    public Mono<Long> sendRequests(int requestCount, Duration timeout) {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        AtomicInteger sentCount = new AtomicInteger();
        BooleanSupplier shouldContinue = () -> sentCount.get() < requestCount && System.nanoTime() - deadlineNanos < 0;
        // Connections are replaced regularly, so that the code that opens and closes them is compiled too.
        Flux<Boolean> connection = Flux.using(
                () -> new UpstreamHttpClient(serverUrl, loops, meters),
                client -> Mono.defer(() -> client.send(createRequest(sentCount.incrementAndGet()), SUCCESS_READER))
                        .onErrorComplete()
                        .repeat(REQUESTS_PER_CONNECTION, shouldContinue),
                UpstreamHttpClient::close);
        return Flux.range(0, CONCURRENCY)
                .flatMap(_ -> Mono.<Void>create(sink -> loops.execute(sink::success))
                        .thenMany(connection.repeat(shouldContinue)))
                .count();
    }

    private static UpstreamRequest createRequest(int requestNumber) {
        int id = ThreadLocalRandom.current().nextInt(1, SAMPLE_PRODUCT_COUNT);
        return switch (requestNumber % 8) {
            case 0, 1 -> UpstreamRequest.get("/products/" + id);
            case 2 -> UpstreamRequest.get("/products?category=samples&cursor=" + id % 256);
            case 3 -> UpstreamRequest.get("/search?q=sample+" + id % 64);
            case 4 -> UpstreamRequest.get("/search?q=sample%20" + id);
            case 5 -> UpstreamRequest.get("/home");
            case 6 -> UpstreamRequest.postJson("/cart/checkout", createCartJson(id));
            default -> UpstreamRequest.get("/health");
        };
    }

    private static byte[] createCartJson(int id) {
        String firstItem = "{\"sku\":\"SAMPLE-" + id + "\",\"qty\":1}";
        String remainder = id % 2 == 0 ? "]" : ",{\"sku\":\"SAMPLE-" + id / 2 + "\",\"qty\":3}],\"region\":\"UK\"";
        return ("{\"items\":[" + firstItem + remainder + "}").getBytes(UTF_8);
    }
}
