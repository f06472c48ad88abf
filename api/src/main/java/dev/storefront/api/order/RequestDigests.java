package dev.storefront.api.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.cart.Cart;
import dev.storefront.api.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/**
 * Digests that distinguish a retry from a different order with the same idempotency key. An order stores the version
 * of its digest. To cover a new field, append a version: changing an existing one would reject retries of stored orders.
 */
final class RequestDigests {
    private static final ObjectWriter SORTED_WRITER =
            Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private RequestDigests() {}

    /** The request's digest under each version, starting at version 1. */
    static List<String> computeDigests(Cart cart, @Nullable JsonNode address, @Nullable Long expectedTotalCents) {
        return List.of(hashAsJson(
                Arrays.asList(cart.quantityBySku(), cart.destination().region(), address, expectedTotalCents)));
    }

    private static String hashAsJson(Object value) {
        try {
            byte[] json = SORTED_WRITER.writeValueAsString(value).getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(json));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
