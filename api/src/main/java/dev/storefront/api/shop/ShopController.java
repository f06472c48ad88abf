package dev.storefront.api.shop;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.web.Responses;
import java.util.Set;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class ShopController {
    record ShopView(
            @JsonProperty("currency") String currency,
            @JsonProperty("prices_include_tax") boolean pricesIncludeTax,
            @JsonProperty("default_region") String defaultRegion,
            @JsonProperty("regions") Set<String> regions) {}

    private final ShopSettingsService shop;

    ShopController(ShopSettingsService shop) {
        this.shop = shop;
    }

    @GetMapping("/shop")
    Mono<ResponseEntity<ShopView>> getShop() {
        return shop.getSettings()
                .map(settings -> new ShopView(
                        settings.currency().getCurrencyCode(),
                        settings.isTaxIncluded(),
                        settings.defaultRegion(),
                        settings.taxRates().getRegions()))
                .map(Responses::uncached);
    }
}
