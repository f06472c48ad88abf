package dev.storefront.api.search;

import dev.storefront.api.caching.CacheProperties;
import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.store.search.ProductSearchRepository;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SearchConfiguration {
    @Bean
    SearchService searchService(
            @Nullable UpstreamHttpClient upstream,
            CacheProperties properties,
            ProductSearchRepository repository,
            TieredCache cache) {
        return upstream == null
                ? new DatabaseSearch(repository, cache)
                : new UpstreamSearch(upstream, !properties.sameWork());
    }
}
