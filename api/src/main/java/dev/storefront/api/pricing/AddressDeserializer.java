package dev.storefront.api.pricing;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;

/**
 * Reads {@code shipping_address} as JSON text, and stops as soon as it must be too long. A tree of many small values
 * would occupy about 25 times the size of its text for as long as the request is in flight.
 */
public final class AddressDeserializer extends ValueDeserializer<String> {
    public static final int MAX_ADDRESS_LENGTH = 4000;

    @Override
    public String deserialize(JsonParser parser, DeserializationContext context) {
        StringWriter json = new StringWriter();
        try (JsonGenerator generator = Json.MAPPER.createGenerator(json)) {
            generator.copyCurrentEventExact(parser);
            // Every token has at least one character.
            for (int tokenCount = 1; !generator.streamWriteContext().inRoot(); tokenCount++) {
                if (tokenCount > MAX_ADDRESS_LENGTH) {
                    throw createLengthError();
                }
                parser.nextToken();
                generator.copyCurrentEventExact(parser);
            }
        }
        return json.toString();
    }

    public static @Nullable JsonNode parseTree(@Nullable String json) {
        return json == null ? null : Json.MAPPER.readTree(json);
    }

    public static DomainException createLengthError() {
        return new DomainException(
                ErrorCode.INVALID_ORDER,
                "shipping_address must be Unicode text of at most " + MAX_ADDRESS_LENGTH + " characters");
    }
}
