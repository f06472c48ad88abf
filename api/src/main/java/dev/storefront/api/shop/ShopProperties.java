package dev.storefront.api.shop;

import dev.storefront.api.httpclient.UpstreamProperties;
import dev.storefront.store.shop.SettingValues;
import dev.storefront.store.shop.ShopSettingsResolver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Name;

/** The shop settings that this process states. Read the effective ones from {@link ShopSettingsService}. */
@ConfigurationProperties
public record ShopProperties(
        @Name("currency") @Nullable String currency,
        @Name("tax-rates") @Nullable String taxRates,
        @Name("default-region") @Nullable String defaultRegion,
        @Name("prices-include-tax") @Nullable Boolean pricesIncludeTax,
        @Name("time-zone") @Nullable String timeZone) {
    public ShopSettingsResolver createResolver(UpstreamProperties upstream, Consumer<String> changeLog) {
        return new ShopSettingsResolver(
                new SettingValues(currency, taxRates, defaultRegion, pricesIncludeTax, timeZone),
                upstream.url() != null,
                changeLog);
    }
}
