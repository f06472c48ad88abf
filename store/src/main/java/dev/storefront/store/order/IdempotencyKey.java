package dev.storefront.store.order;

import java.util.List;

/**
 * Distinguishes a retry from a new order. {@code key} is scoped to {@code email}, ignoring the email's case.
 *
 * @param digests the request's digest under every version, version {@code v} at index {@code v - 1}. A new order stores
 *     the last one; a retry is compared under the version that its order stored.
 */
public record IdempotencyKey(String email, String key, List<String> digests) {
    public IdempotencyKey {
        if (digests.isEmpty()) {
            throw new IllegalArgumentException("digests is empty; expected one digest per version");
        }
    }
}
