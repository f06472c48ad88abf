package dev.storefront.api.httpclient;

import dev.storefront.api.eventloop.EventLoops;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class UpstreamConfiguration {
    @Bean
    @Nullable
    UpstreamHttpClient upstreamHttpClient(UpstreamProperties properties, EventLoops loops, MeterRegistry meters) {
        String url = properties.url();
        return url == null
                ? null
                : new UpstreamHttpClient(URI.create(url.replaceAll("/+$", "")), loops.getGroup(), meters);
    }
}
