package dev.storefront.lab.chaos;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.chaos.ExpectedCatalog.Product;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Generates the mixed load, each request with its validation. Half of the product picks are repriced products. */
final class RequestGenerator {
    /** Higher ids are never requested by id, so they stay uncached for {@link ChaosTestEnvironment#isHealthy}. */
    static final int MAX_REQUESTED_PRODUCT_ID = 5000;

    private static final int PAGE_SIZE = 20;
    private static final List<String> SEARCH_TERMS =
            List.of("Oak", "Wool", "Lamp", "Kettle", "Smart", "Vintage", "Robot");

    /** A request with a {@code body} is a POST. */
    record ValidatedRequest(
            Route route, String path, @Nullable String body, BiConsumer<ResponseValidator, JsonNode> validation) {}

    private final SplittableRandom random = new SplittableRandom(42);
    private final ExpectedCatalog expectedCatalog;
    private final List<Product> topProducts;
    private final List<Product> featured;
    private final List<Product> repricedProducts;
    private final Map<String, List<Product>> hitsByTerm = new HashMap<>();

    RequestGenerator(ExpectedCatalog expectedCatalog) {
        this.expectedCatalog = expectedCatalog;
        topProducts = findMostPopular(product -> true).subList(0, 10);
        featured = findMostPopular(product -> product.id() % 100 == 1);
        SEARCH_TERMS.forEach(term ->
                hitsByTerm.put(term, findMostPopular(product -> product.name().contains(term))));
        repricedProducts = Stream.concat(
                        topProducts.stream(),
                        expectedCatalog.getProducts().stream().limit(10))
                .distinct()
                .toList();
    }

    /** Returns products that appear on the home page or on first list pages. */
    List<Product> getRepricedProducts() {
        return repricedProducts;
    }

    /** Follows the mixed scenario's weights, plus about 5% health checks. */
    synchronized ValidatedRequest nextRequest() {
        int sample = random.nextInt(105);
        if (sample < 30) {
            return createProductRequest(pickProduct());
        } else if (sample < 40) {
            return createListRequest();
        } else if (sample < 65) {
            return createSearchRequest(SEARCH_TERMS.get(random.nextInt(SEARCH_TERMS.size())));
        } else if (sample < 85) {
            return createHomeRequest();
        } else if (sample < 100) {
            return createCheckoutRequest();
        }
        return new ValidatedRequest(
                Route.HEALTH, "/health", null, (validator, json) -> validator.validateField(json, "status", "ok"));
    }

    synchronized ValidatedRequest createCheckoutRequest() {
        List<Product> cart = Stream.generate(this::pickProduct)
                .limit(random.nextInt(1, 6))
                .distinct()
                .toList();
        String body = cart.stream()
                .map(product -> "{\"sku\":\"" + product.sku() + "\",\"qty\":2}")
                .collect(joining(",", "{\"items\":[", "]}"));
        return new ValidatedRequest(
                Route.CHECKOUT, "/cart/checkout", body, (validator, json) -> validator.validateQuote(json, cart));
    }

    private static ValidatedRequest createProductRequest(Product product) {
        return new ValidatedRequest(
                Route.PRODUCT,
                "/products/" + product.id(),
                null,
                (validator, json) -> validator.validateProduct(json, product));
    }

    private ValidatedRequest createListRequest() {
        String category = pickProduct().category();
        int cursor = random.nextBoolean() ? 0 : random.nextInt(MAX_REQUESTED_PRODUCT_ID);
        List<Product> page =
                expectedCatalog
                        .getProducts()
                        .subList(cursor, expectedCatalog.getProducts().size())
                        .stream()
                        .filter(product -> product.category().equals(category))
                        .limit(PAGE_SIZE)
                        .toList();
        return new ValidatedRequest(
                Route.LIST, "/products?category=" + category + "&cursor=" + cursor, null, (validator, json) -> {
                    validator.validateProducts(json.path("products"), page);
                    validator.validateField(
                            json, "next_cursor", page.get(PAGE_SIZE - 1).id());
                });
    }

    private ValidatedRequest createSearchRequest(String term) {
        return new ValidatedRequest(Route.SEARCH, "/search?q=" + term, null, (validator, json) -> {
            validator.validateField(json, "query", term);
            validator.validateSearchResults(json.path("results"), hitsByTerm.getOrDefault(term, List.of()));
        });
    }

    private ValidatedRequest createHomeRequest() {
        return new ValidatedRequest(Route.HOME, "/home", null, (validator, json) -> {
            validator.validateSearchResults(json.path("featured"), featured);
            validator.validateProducts(json.path("top_products"), topProducts);
            validator.validateField(json, "banner", expectedCatalog.getBanner());
        });
    }

    private Product pickProduct() {
        return random.nextBoolean()
                ? repricedProducts.get(random.nextInt(repricedProducts.size()))
                : expectedCatalog.getProduct(random.nextInt(1, MAX_REQUESTED_PRODUCT_ID + 1));
    }

    private List<Product> findMostPopular(Predicate<Product> filter) {
        return expectedCatalog.getProducts().stream()
                .filter(filter)
                .sorted(Comparator.comparingLong(Product::popularity).reversed())
                .limit(PAGE_SIZE)
                .toList();
    }
}
