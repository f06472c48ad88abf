package dev.storefront.api.web;

import java.util.List;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Creates the server on {@code HOST} and {@code PORT}, and on the shared event loops instead of Boot's global ones. */
@Configuration(proxyBeanMethods = false)
class ServerConfiguration {
    @Bean
    NettyReactiveWebServerFactory webServerFactory(WebProperties properties, List<NettyServerCustomizer> customizers) {
        NettyReactiveWebServerFactory factory = new NettyReactiveWebServerFactory(properties.port());
        factory.setAddress(properties.resolveAddress());
        factory.setShutdown(Shutdown.GRACEFUL);
        factory.setServerCustomizers(customizers);
        return factory;
    }
}
