package dev.storefront.api.benchmark.revenue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.benchmark.revenue.FieldOrderPredictor.Field;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import dev.storefront.api.text.TextValidator;
import java.io.InputStream;
import java.io.InputStreamReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory.Feature;
import tools.jackson.core.json.JsonFactory;

/** Sums a JSON array of orders exactly, from the parser's tokens. It reports the first error in the document. */
public final class RevenueCalculator {
    /** A larger body is read as a stream, outside the event loop. */
    public static final int MAX_BUFFERED_BYTES = 128 << 10;

    private static final long MISSING = -1;
    private static final JsonFactory BUFFERED = Json.MAPPER
            .tokenStreamFactory()
            .rebuild()
            .disable(Feature.CHARSET_DETECTION)
            .build();
    // The parser's table of keys would otherwise grow with a large body whose keys all differ.
    private static final JsonFactory STREAMED =
            BUFFERED.rebuild().disable(Feature.CANONICALIZE_PROPERTY_NAMES).build();

    private RevenueCalculator() {}

    public static Revenue calculateRevenue(byte[] body) {
        return sumOrders(BUFFERED.createParser(ObjectReadContext.empty(), body));
    }

    public static Revenue calculateRevenue(InputStream body) {
        return sumOrders(STREAMED.createParser(ObjectReadContext.empty(), new InputStreamReader(body, UTF_8)));
    }

    private static Revenue sumOrders(JsonParser parser) {
        try (parser) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                throw new DomainException(ErrorCode.INVALID_JSON, "The body must be one JSON array of orders");
            }
            FieldOrderPredictor fields = new FieldOrderPredictor();
            ExactSum sum = new ExactSum();
            int index = 0;
            for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; index++) {
                if (token != JsonToken.START_OBJECT) {
                    throw createTypeError(token, index, "", "an object");
                }
                addOrder(parser, index, fields, sum);
            }
            if (parser.nextToken() != null) {
                throw new DomainException(ErrorCode.INVALID_JSON, "The body has content after its array of orders");
            }
            return new Revenue(index, sum.getRoundedCents());
        } catch (JacksonException e) {
            throw Json.toDomainException(e);
        }
    }

    private static void addOrder(JsonParser parser, int index, FieldOrderPredictor fields, ExactSum sum) {
        long qty = MISSING;
        long price = MISSING;
        Field field;
        for (int position = 0; (field = fields.readNextField(parser, position)) != Field.END_OF_ORDER; position++) {
            JsonToken value = parser.nextToken();
            if (field == Field.QTY) {
                qty = readQty(parser, value, index);
            } else if (field == Field.UNIT_PRICE) {
                price = readPrice(parser, value, index);
            } else if (value.isStructStart()) {
                parser.skipChildren();
            }
        }
        if (qty == MISSING || price == MISSING) {
            throw invalid(index, " requires both qty and unit_price");
        }
        if (!sum.addProduct(qty, price)) {
            throw invalid(index, " makes the sum exceed " + ExactSum.MAX_CENTS + " cents");
        }
    }

    private static long readQty(JsonParser parser, JsonToken value, int index) {
        if (value != JsonToken.VALUE_NUMBER_INT || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            throw createTypeError(value, index, ".qty", "an integer of at most 64 bits");
        }
        long qty = parser.getLongValue();
        if (qty < 0) {
            throw invalid(index, ".qty is " + qty + "; expected 0 or more");
        }
        return qty;
    }

    private static long readPrice(JsonParser parser, JsonToken value, int index) {
        if (!value.isNumeric()) {
            throw createTypeError(value, index, ".unit_price", "a number");
        }
        long price = UnitPriceParser.parseMillionths(parser);
        if (price == UnitPriceParser.OUT_OF_RANGE) {
            throw invalid(
                    index,
                    ".unit_price is " + TextValidator.quote(parser.getString()) + "; expected "
                            + UnitPriceParser.EXPECTED);
        }
        return price;
    }

    private static DomainException createTypeError(JsonToken found, int index, String field, String expected) {
        return found == JsonToken.VALUE_NULL
                ? invalid(index, field + " is null; expected " + expected)
                : new DomainException(ErrorCode.INVALID_JSON, "orders[" + index + "]" + field + " must be " + expected);
    }

    private static DomainException invalid(int index, String message) {
        return new DomainException(ErrorCode.INVALID_ORDER, "orders[" + index + "]" + message);
    }
}
