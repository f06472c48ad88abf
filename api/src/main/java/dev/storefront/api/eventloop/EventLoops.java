package dev.storefront.api.eventloop;

import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.Objects;
import org.springframework.stereotype.Component;
import reactor.netty.resources.LoopResources;

/** The one thread group that the server and every client share, so that a request stays on its thread. */
@Component
public final class EventLoops implements AutoCloseable {
    private final LoopResources resources;

    public EventLoops(EventLoopProperties properties) {
        int threadCount = Objects.requireNonNullElse(
                properties.threadCount(), Runtime.getRuntime().availableProcessors());
        resources = LoopResources.create("loop", threadCount, true);
    }

    public EventLoopGroup getGroup() {
        return resources.onServer(LoopResources.DEFAULT_NATIVE);
    }

    @Override
    public void close() {
        resources.disposeLater(Duration.ZERO, Duration.ofSeconds(2)).block();
    }
}
