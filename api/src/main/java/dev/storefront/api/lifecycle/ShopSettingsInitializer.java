package dev.storefront.api.lifecycle;

import dev.storefront.api.httpclient.UpstreamProperties;
import dev.storefront.api.settings.StartupException;
import dev.storefront.api.shop.ShopProperties;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.cache.LocalCache;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.shop.ShopMetadata;
import dev.storefront.store.shop.ShopRepository;
import dev.storefront.store.shop.ShopSettings;
import dev.storefront.store.shop.ShopSettingsResolver;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Stores the settings that this instance states, and prevents startup if they cannot price a cart. */
@Configuration(proxyBeanMethods = false)
class ShopSettingsInitializer {
    private static final Logger log = LoggerFactory.getLogger(ShopSettingsInitializer.class);

    @Bean
    ShopSettingsService shopSettingsService(
            ShopMetadata metadata,
            ShopProperties properties,
            UpstreamProperties upstream,
            DatabaseUrl url,
            ShopRepository repository,
            LocalCache cache) {
        ShopSettingsResolver resolver = properties.createResolver(upstream, log::info);
        if (resolver.usesTaxService() && properties.taxRates() != null) {
            log.warn(
                    "The tax service at UPSTREAM_URL replaces the standard rates in TAX_RATES; only its tax classes apply");
        }
        if (metadata.demo()) {
            ShopSettings settings = ShopSettings.forDemo(resolver.stated());
            settings.validateForPricing(resolver.usesTaxService());
            return new ShopSettingsService(settings);
        }
        try {
            resolver.resolveSettings(url, false);
        } catch (SQLException e) {
            throw StartupException.forSqlError(
                    "Cannot store the shop's settings in the database at " + url, e.getSQLState(), e.getMessage());
        }
        return new ShopSettingsService(repository, cache);
    }
}
