package dev.storefront.api.web.fastpath;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** {@code FAST_PATH=false} sends every request through WebFlux. */
@ConfigurationProperties
record FastPathProperties(
        @Name("fast-path") @DefaultValue("true") boolean enabled) {}
