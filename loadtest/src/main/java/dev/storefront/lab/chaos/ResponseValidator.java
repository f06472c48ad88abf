package dev.storefront.lab.chaos;

import dev.storefront.lab.chaos.ExpectedCatalog.Product;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Validates one response against the expected catalog, recording the first error and the maximum staleness. */
final class ResponseValidator {
    private final ExpectedCatalog expectedCatalog;
    private final String instanceUrl;
    private final long sentAtNanos;
    private Duration maxStaleness = Duration.ZERO;
    private @Nullable String firstError;

    ResponseValidator(ExpectedCatalog expectedCatalog, String instanceUrl, long sentAtNanos) {
        this.expectedCatalog = expectedCatalog;
        this.instanceUrl = instanceUrl;
        this.sentAtNanos = sentAtNanos;
    }

    Duration getMaxStaleness() {
        return maxStaleness;
    }

    @Nullable
    String getFirstError() {
        return firstError;
    }

    void recordError(String error) {
        firstError = firstError == null ? error : firstError;
    }

    void validateField(JsonNode object, String name, Object expected) {
        JsonNode actual = object.path(name);
        if (!actual.isValueNode() || !actual.asString().equals(expected.toString())) {
            recordError(name + " is " + actual + "; expected " + expected);
        }
    }

    void validateProduct(JsonNode actual, Product expected) {
        validateIdentity(actual, expected);
        validateField(actual, "description", expected.description());
        validateField(actual, "category", expected.category());
        validatePrice(actual.path("price_cents"), expected);
    }

    void validateProducts(JsonNode actual, List<Product> expected) {
        validateSize(actual, expected.size());
        for (int i = 0; i < expected.size(); i++) {
            validateProduct(actual.path(i), expected.get(i));
        }
    }

    /** Search results come from the upstream's index, so any past price is valid. */
    void validateSearchResults(JsonNode actual, List<Product> expected) {
        validateSize(actual, expected.size());
        for (int i = 0; i < expected.size(); i++) {
            validateIdentity(actual.path(i), expected.get(i));
            findPriceStaleness(actual.path(i).path("price_cents"), expected.get(i));
        }
    }

    /** Expects a quantity of 2 for each product, taxed at the default 20%. */
    void validateQuote(JsonNode actual, List<Product> cart) {
        validateSize(actual.path("lines"), cart.size());
        long subtotal = 0;
        for (int i = 0; i < cart.size(); i++) {
            JsonNode line = actual.path("lines").path(i);
            long total = 2 * line.path("unit_price_cents").asLong(-1);
            validateField(line, "sku", cart.get(i).sku());
            validatePrice(line.path("unit_price_cents"), cart.get(i));
            validateField(line, "line_total_cents", total);
            subtotal += total;
        }
        long tax = (subtotal * 20 + 50) / 100;
        validateField(actual, "subtotal_cents", subtotal);
        validateField(actual, "tax_cents", tax);
        validateField(actual, "total_cents", subtotal + tax);
    }

    private void validateSize(JsonNode actual, int expected) {
        if (!actual.isArray() || actual.size() != expected) {
            recordError("a list has " + actual.size() + " entries; expected " + expected);
        }
    }

    private void validateIdentity(JsonNode actual, Product expected) {
        validateField(actual, "id", expected.id());
        validateField(actual, "sku", expected.sku());
        validateField(actual, "name", expected.name());
    }

    private void validatePrice(JsonNode cents, Product product) {
        ExpectedCatalog.Staleness staleness = findPriceStaleness(cents, product);
        if (staleness.changedBySameInstance()) {
            recordError(product.sku() + " still costs " + cents + " on the instance that changed its price");
        }
        if (staleness.age().compareTo(maxStaleness) > 0) {
            maxStaleness = staleness.age();
        }
    }

    private ExpectedCatalog.Staleness findPriceStaleness(JsonNode cents, Product product) {
        return expectedCatalog
                .findStaleness(product.id(), cents.asLong(-1), sentAtNanos, instanceUrl)
                .orElseGet(() -> {
                    recordError(product.sku() + " never cost " + cents);
                    return new ExpectedCatalog.Staleness(Duration.ZERO, false);
                });
    }
}
