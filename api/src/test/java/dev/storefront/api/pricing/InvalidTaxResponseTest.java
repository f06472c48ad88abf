package dev.storefront.api.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class InvalidTaxResponseTest {
    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"tax_cents\":null}", "{\"tax_cents\":-1}", "{\"tax_cents\":1.5}", "null"})
    void rejectsQuoteInsteadOfChargingNoTax(String taxResponse) throws Exception {
        DisposableServer taxService = HttpServer.create()
                .host("127.0.0.1")
                .handle((_, response) -> response.sendString(Mono.just(taxResponse)))
                .bindNow();
        try (TestShop shop = TestShop.demo(1)) {
            TestInstance api = shop.start("UPSTREAM_URL", "http://127.0.0.1:" + taxService.port());

            // Repeated only after a timeout, which a busy machine can cause.
            TestResponse quote = await().until(
                            () -> api.post("/cart/checkout", "{\"items\":[{\"sku\":\"SKU-000001\",\"qty\":1}]}"),
                            response -> response.status() < 503);
            assertThat(quote.getStatusAndCode()).isEqualTo("502 upstream_failed");
        } finally {
            taxService.disposeNow();
        }
    }
}
