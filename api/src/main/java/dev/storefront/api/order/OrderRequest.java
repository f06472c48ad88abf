package dev.storefront.api.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.cart.Cart;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import dev.storefront.api.pricing.AddressDeserializer;
import dev.storefront.api.pricing.Destination;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.order.IdempotencyKey;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The unvalidated body of {@code POST /orders}. */
record OrderRequest(
        @JsonProperty("items") Cart.@Nullable RequestItems items,
        @JsonProperty("region") @Nullable String region,
        @JsonProperty("email") @Nullable String email,

        @JsonProperty("shipping_address") @JsonDeserialize(using = AddressDeserializer.class) @Nullable
        String shippingAddress,

        @JsonProperty("expected_total_cents") @Nullable Long expectedTotalCents) {
    private static final int MAX_KEY_LENGTH = 255;
    private static final int MAX_EMAIL_LENGTH = 254;
    private static final Pattern EMAIL_SYNTAX = Pattern.compile("[^@ ]+@[^@ ]+");

    NewOrder toNewOrder(@Nullable String idempotencyKeyHeader) {
        JsonNode address = AddressDeserializer.parseTree(shippingAddress);
        String addressJson = address == null ? null : serializeAddress(address);
        String key = parseIdempotencyKey(idempotencyKeyHeader);
        Cart cart = Cart.fromItems(items, Destination.fromRequest(region, address));
        String validEmail = parseEmail();
        if (expectedTotalCents != null && expectedTotalCents < 0) {
            throw invalid("expected_total_cents is " + expectedTotalCents + "; expected 0 or more");
        }
        List<String> digests = RequestDigests.computeDigests(cart, address, expectedTotalCents);
        return new NewOrder(new IdempotencyKey(validEmail, key, digests), cart, addressJson, expectedTotalCents);
    }

    private static String parseIdempotencyKey(@Nullable String header) {
        if (header == null) {
            throw invalid("The Idempotency-Key header is missing; send a new random value for each order");
        }
        boolean quoted = header.length() > 1 && header.startsWith("\"") && header.endsWith("\"");
        String key = quoted ? header.substring(1, header.length() - 1) : header;
        if (key.isEmpty() || key.length() > MAX_KEY_LENGTH || TextValidator.hasControlCharacter(key)) {
            throw invalid("Idempotency-Key is " + TextValidator.quote(key) + "; expected 1 to " + MAX_KEY_LENGTH
                    + " characters and no control character");
        }
        return key;
    }

    private String parseEmail() {
        String trimmed = email == null ? "" : TextValidator.trimAscii(email);
        if (trimmed.codePointCount(0, trimmed.length()) > MAX_EMAIL_LENGTH
                || TextValidator.hasControlCharacter(trimmed)
                || TextValidator.isUnstorable(trimmed)
                || !EMAIL_SYNTAX.matcher(trimmed).matches()) {
            throw invalid("email is " + (email == null ? "missing" : TextValidator.quote(email))
                    + "; expected an address such as ada@example.com, of at most " + MAX_EMAIL_LENGTH + " characters");
        }
        return trimmed;
    }

    private static String serializeAddress(JsonNode address) {
        if (!address.isObject() && !address.isString()) {
            throw new DomainException(ErrorCode.INVALID_JSON, "shipping_address must be an object or a string");
        }
        String json = Json.MAPPER.writeValueAsString(address);
        if (json.codePointCount(0, json.length()) > AddressDeserializer.MAX_ADDRESS_LENGTH
                || TextValidator.isUnstorable(json)) {
            throw AddressDeserializer.createLengthError();
        }
        return json;
    }

    private static DomainException invalid(String message) {
        return new DomainException(ErrorCode.INVALID_ORDER, message);
    }
}
