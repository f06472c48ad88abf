package dev.storefront.api.web.fastpath;

import dev.storefront.api.web.ConnectionTimeoutHandler;
import dev.storefront.api.web.HttpServerConfigurer;
import dev.storefront.api.web.WebExtensions;
import io.netty.channel.ChannelPipeline;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;

/** Adds a {@link FastPathHandler} to each connection, unless that would skip a filter or a similar extension. */
@Component
@EnableConfigurationProperties(FastPathProperties.class)
final class FastPathConfigurer implements NettyServerCustomizer {
    private static final Logger log = LoggerFactory.getLogger(FastPathConfigurer.class);

    private final FastPathProperties properties;
    private final ApplicationContext context;

    FastPathConfigurer(FastPathProperties properties, ApplicationContext context) {
        this.properties = properties;
        this.context = context;
    }

    @Override
    public HttpServer apply(HttpServer server) {
        if (!properties.enabled()) {
            return server;
        }
        List<String> extensionNames = WebExtensions.findNames(context);
        if (!extensionNames.isEmpty()) {
            log.info("The fast path is disabled, because it would skip {}", String.join(", ", extensionNames));
            return server;
        }
        FastPathDispatcher dispatcher = context.getAutowireCapableBeanFactory().createBean(FastPathDispatcher.class);
        return server.doOnChannelInit((_, channel, _) -> {
            ChannelPipeline pipeline = channel.pipeline();
            FastPathHandler handler = new FastPathHandler(dispatcher, pipeline.get(ConnectionTimeoutHandler.class));
            pipeline.addAfter(HttpServerConfigurer.LAST_HANDLER_NAME, "fastPath", handler);
        });
    }
}
