package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.web.FastPath;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** What a Spring engineer adds is found by component scanning and takes effect. Profiles confine each addition. */
class ExtensionTest {
    private static final AtomicInteger FILTERED_REQUEST_COUNT = new AtomicInteger();

    record Greeting(String firstName) {}

    @RestController
    @Profile("custom-controller")
    static class CustomController {
        @PostMapping("/shops/{shop}/greetings/{language}")
        Greeting createGreeting(
                @PathVariable String shop, @PathVariable String language, @RequestBody Greeting greeting) {
            return new Greeting(shop + " " + language + " " + greeting.firstName());
        }

        @GetMapping({"/products/featured", "/admin/custom"})
        String getCustomText(@RequestParam(defaultValue = "1") int count) {
            return "custom " + count;
        }

        @GetMapping("/failure")
        String throwException() {
            throw new IllegalStateException("internal detail");
        }

        @FastPath
        @GetMapping("/caller")
        Mono<Map<String, Boolean>> describeCaller() {
            boolean webFlux = StackWalker.getInstance()
                    .walk(frames -> frames.anyMatch(
                            frame -> frame.getClassName().startsWith("org.springframework.web.reactive")));
            return Mono.just(Map.of("webflux", webFlux));
        }
    }

    @Component
    @Profile("custom-filter")
    static class CustomFilter implements WebFilter {
        @Override
        public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
            FILTERED_REQUEST_COUNT.incrementAndGet();
            exchange.getResponse().getHeaders().set("x-custom", "filtered");
            return chain.filter(exchange);
        }
    }

    @Test
    void servesCustomControllerWithBuiltInPolicies() throws Exception {
        try (TestShop shop = TestShop.empty()) {
            TestInstance api = shop.start("SPRING_PROFILES_ACTIVE", "custom-controller");

            assertThat(api.post("/shops/a/greetings/en", "{\"first_name\":\"Ada\"}")
                            .body())
                    .isEqualTo("{\"first_name\":\"a en Ada\"}");
            assertThat(api.get("/products/featured").body()).isEqualTo("custom 1");
            assertThat(api.get("/products/featured?count=x").getStatusAndCode()).isEqualTo("400 bad_query");
            assertThat(api.get("/admin/custom").getStatusAndCode()).isEqualTo("401 unauthorized");
            assertThat(api.get("/failure").getStatusAndCode()).isEqualTo("500 internal");
            assertThat(api.get("/failure").body()).doesNotContain("internal detail");
        }
    }

    @ParameterizedTest
    @CsvSource({"'', false", "true, false", "false, true"})
    void usesFastPathUnlessDisabled(String fastPath, boolean expectedWebFlux) throws Exception {
        try (TestShop shop = TestShop.empty()) {
            TestInstance api = shop.start("SPRING_PROFILES_ACTIVE", "custom-controller", "FAST_PATH", fastPath);

            assertThat(api.get("/caller").body()).isEqualTo("{\"webflux\":" + expectedWebFlux + "}");
        }
    }

    @Test
    void disablesFastPathForCustomFilterAndLogsOneLine() throws Exception {
        try (TestShop shop = TestShop.demo(10);
                CapturedLog log = new CapturedLog()) {
            TestInstance api = shop.start("SPRING_PROFILES_ACTIVE", "custom-filter", "WARM_UP_SECONDS", "1");

            assertThat(FILTERED_REQUEST_COUNT)
                    .as("only the readiness probe, no warm-up request")
                    .hasValue(1);
            assertThat(List.of("/health", "/products/1", "/products", "/home", "/search?q=oak"))
                    .allSatisfy(path ->
                            assertThat(api.get(path).getHeader("x-custom")).isEqualTo("filtered"));
            assertThat(log.getText().lines().filter(line -> line.contains("fast path")))
                    .singleElement()
                    .asString()
                    .contains("CustomFilter");
        }
    }
}
