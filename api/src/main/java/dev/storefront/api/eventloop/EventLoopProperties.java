package dev.storefront.api.eventloop;

import dev.storefront.api.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Name;

/** {@code EVENT_LOOPS}: the thread count, by default one for each CPU. */
@ConfigurationProperties
public record EventLoopProperties(
        @Name("event-loops") @Nullable Integer threadCount) {
    public EventLoopProperties {
        Settings.requireRange("EVENT_LOOPS", threadCount, 1, 1024);
    }
}
