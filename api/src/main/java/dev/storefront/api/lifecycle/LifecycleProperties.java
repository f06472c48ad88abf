package dev.storefront.api.lifecycle;

import dev.storefront.api.settings.Settings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/**
 * Startup and shutdown.
 *
 * @param warmUpSeconds the max duration of the warm-up; 0 skips it
 * @param drainSeconds how long the port stays open after SIGTERM, with {@code /ready} failing
 */
@ConfigurationProperties
record LifecycleProperties(
        @Name("warm-up-seconds") @DefaultValue("8") int warmUpSeconds,
        @Name("drain-seconds") @DefaultValue("1") int drainSeconds) {
    LifecycleProperties {
        Settings.requireRange("WARM_UP_SECONDS", warmUpSeconds, 0, 600);
        Settings.requireRange("DRAIN_SECONDS", drainSeconds, 0, 600);
    }
}
