package dev.storefront.peer.springmvc;

import dev.storefront.peer.Cart;
import dev.storefront.peer.PricedCart;
import dev.storefront.peer.PricedCart.Quote;
import dev.storefront.peer.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

@RestController
class CheckoutController {
    private final Store store;
    private final Upstream upstream;
    private final JsonMapper mapper;
    private final String currency;
    private final String defaultRegion;

    CheckoutController(
            Store store,
            Upstream upstream,
            JsonMapper mapper,
            @Value("${CURRENCY:GBP}") String currency,
            @Value("${DEFAULT_REGION:UK}") String defaultRegion) {
        this.store = store;
        this.upstream = upstream;
        this.mapper = mapper;
        this.currency = currency;
        this.defaultRegion = defaultRegion;
    }

    // Not @RequestBody, which has no size limit and depends on the Content-Type.
    @PostMapping("/cart/checkout")
    Quote createQuote(InputStream body) {
        Cart cart = readCart(body);
        var quantities = cart.sumQuantities();
        var pricedCart = PricedCart.calculateTotals(quantities, store.findPrices(quantities.keySet()));
        String region = Objects.requireNonNullElse(cart.region(), defaultRegion);
        return pricedCart.toQuote(upstream.calculateTax(pricedCart.taxableCents(), region), currency);
    }

    private Cart readCart(InputStream body) {
        try {
            byte[] json = body.readNBytes(Cart.MAX_BODY_BYTES + 1);
            if (json.length > Cart.MAX_BODY_BYTES) {
                throw ProblemException.fromStatus(413);
            }
            Cart cart = mapper.readValue(json, Cart.class);
            if (cart == null) {
                throw Cart.createBadJson();
            }
            return cart;
        } catch (IOException | JacksonException _) {
            throw Cart.createBadJson();
        }
    }
}
