package dev.storefront.api.cart;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.pricing.AddressDeserializer;
import dev.storefront.api.pricing.Destination;
import dev.storefront.api.pricing.Quote;
import dev.storefront.api.web.FastPath;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.annotation.JsonDeserialize;

@RestController
public class CheckoutController {
    record CheckoutRequest(
            @JsonProperty("items") Cart.@Nullable RequestItems items,
            @JsonProperty("region") @Nullable String region,

            @JsonProperty("shipping_address") @JsonDeserialize(using = AddressDeserializer.class) @Nullable
            String shippingAddress) {}

    private final QuoteService quotes;

    CheckoutController(QuoteService quotes) {
        this.quotes = quotes;
    }

    @FastPath
    @PostMapping("/cart/checkout")
    Mono<Quote> quoteCart(@RequestBody CheckoutRequest request) {
        Destination destination =
                Destination.fromRequest(request.region(), AddressDeserializer.parseTree(request.shippingAddress()));
        return quotes.calculateQuote(Cart.fromItems(request.items(), destination))
                .map(Quote::forCustomer);
    }
}
