package dev.storefront.api.search;

import static dev.storefront.api.httpclient.ResponseReader.requireResponse;

import dev.storefront.api.json.Json;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.sym.PropertyNameMatcher;
import tools.jackson.core.util.Named;

/** Converts the vendor's hits to results, token by token. */
final class SearchResponseMapper {
    private static final JsonFactory JSON = Json.MAPPER.tokenStreamFactory();
    private static final List<Named> HIT_KEYS = Stream.of("id", "sku", "title", "price_cents")
            .map(Named::fromString)
            .toList();
    private static final PropertyNameMatcher HIT_KEY_MATCHER = JSON.constructNameMatcher(HIT_KEYS, true);
    private static final SerializableString ID = new SerializedString("id");
    private static final SerializableString SKU = new SerializedString("sku");
    private static final SerializableString NAME = new SerializedString("name");
    private static final SerializableString PRICE = new SerializedString("price_cents");

    private SearchResponseMapper() {}

    static byte[] toResults(int status, byte[] body, int length) {
        requireResponse(status == 200, "status 200");
        ByteArrayOutputStream results = new ByteArrayOutputStream(0); // The generator buffers, so this grows once.
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), body, 0, length);
                JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), results)) {
            requireResponse(in.nextToken() == JsonToken.START_OBJECT, "an object");
            boolean hitsFound = false;
            for (String key = in.nextName(); key != null; key = in.nextName()) {
                JsonToken value = in.nextToken();
                if (key.equals("hits")) {
                    requireResponse(value == JsonToken.START_ARRAY && !hitsFound, "one array of hits");
                    hitsFound = true;
                    out.writeStartArray();
                    while (in.nextToken() != JsonToken.END_ARRAY) {
                        writeResult(in, out);
                    }
                    out.writeEndArray();
                } else {
                    in.skipChildren();
                }
            }
            requireResponse(hitsFound && in.nextToken() == null, "hits, and nothing after the object");
        }
        return results.toByteArray();
    }

    private static void writeResult(JsonParser in, JsonGenerator out) {
        requireResponse(in.currentToken() == JsonToken.START_OBJECT, "each hit to be an object");
        long id = -1;
        long price = -1;
        String sku = null;
        String title = null;
        int key;
        while ((key = in.nextNameMatch(HIT_KEY_MATCHER)) != PropertyNameMatcher.MATCH_END_OBJECT) {
            switch (key) {
                case 0 -> id = in.nextLongValue(-1);
                case 1 -> sku = in.nextStringValue();
                case 2 -> title = in.nextStringValue();
                case 3 -> price = in.nextLongValue(-1);
                default -> in.nextToken();
            }
            in.skipChildren();
        }
        requireResponse(
                id >= 0 && price >= 0 && sku != null && title != null, "id, sku, title and price_cents in each hit");
        out.writeStartObject();
        out.writeName(ID).writeNumber(id);
        out.writeName(SKU).writeString(sku);
        out.writeName(NAME).writeString(title);
        out.writeName(PRICE).writeNumber(price);
        out.writeEndObject();
    }
}
