package dev.storefront.api.caching;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.api.TestShop;
import dev.storefront.api.cart.Cart;
import dev.storefront.api.cart.QuoteService;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.api.pricing.Destination;
import dev.storefront.api.product.ProductDetailService;
import dev.storefront.api.product.ProductNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import reactor.core.publisher.Mono;

/** Reads that one event loop iteration combines still get their own results and errors. */
class BatchedReadTest {
    private static TestShop shop;
    private static ApplicationContext context;

    @BeforeAll
    static void startShop() {
        shop = TestShop.empty();
        shop.executeSql("insert into products (id, sku, name, price_cents, published)"
                + " values (1, 'A', 'a', 100, true), (2, 'B', 'b', 200, true), (3, 'C', 'c', 300, false)");
        context = shop.start().context();
    }

    @AfterAll
    static void stopShop() throws Exception {
        shop.close();
    }

    @Test
    void returnsEachProductAndOmitsUnpublishedOne() throws Exception {
        ProductDetailService products = context.getBean(ProductDetailService.class);

        var results = subscribeInOneIteration(List.of(2L, 3L, 1L), products::getProductJson);

        assertThat(new String(results.get(0).join(), UTF_8)).startsWith("{\"id\":2,\"sku\":\"B\"");
        assertThatThrownBy(results.get(1)::join).hasCauseInstanceOf(ProductNotFoundException.class);
        assertThat(new String(results.get(2).join(), UTF_8)).startsWith("{\"id\":1,\"sku\":\"A\"");
    }

    @Test
    void failsOnlyCartWithUnknownSku() throws Exception {
        QuoteService quotes = context.getBean(QuoteService.class);

        var results = subscribeInOneIteration(
                List.of("A", "\ud800", "B"),
                sku -> quotes.calculateQuote(new Cart(Map.of(sku, 1), Destination.fromRequest(null, null))));

        assertThat(results.get(0).join().subtotalCents()).isEqualTo(100);
        assertThatThrownBy(results.get(1)::join).hasCauseInstanceOf(DomainException.class);
        assertThat(results.get(2).join().subtotalCents()).isEqualTo(200);
    }

    private static <K, V> List<CompletableFuture<V>> subscribeInOneIteration(List<K> keys, Function<K, Mono<V>> reader)
            throws Exception {
        return context.getBean(EventLoops.class)
                .getGroup()
                .submit(() -> keys.stream().map(reader).map(Mono::toFuture).toList())
                .get();
    }
}
