package dev.storefront.api.web;

import org.springframework.boot.webflux.autoconfigure.WebFluxRegistrations;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;

/** Installs {@link StrictAdminHandlerAdapter}. The fast path serves no admin route, so it can remain enabled. */
@Configuration(proxyBeanMethods = false)
class AdminRequestConfiguration implements WebFluxRegistrations {
    @Override
    public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
        return new StrictAdminHandlerAdapter();
    }
}
