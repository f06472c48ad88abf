package dev.storefront.api.json;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.UnknownNames;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/** Records to and from the API's JSON: snake_case keys in declared order, and no type coercion. */
public final class Json {
    private static final int MAX_NESTING_DEPTH = 100;
    // Jackson caches thousands of keys between requests, so their length bounds that memory.
    private static final int MAX_KEY_LENGTH = 1024;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING_DEPTH)
                            .maxNameLength(MAX_KEY_LENGTH)
                            .build())
                    .recyclerPool(JsonRecyclerPools.threadLocalPool())
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY, MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .withCoercionConfigDefaults(config -> config.setAcceptBlankAsEmpty(false)
                    .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
            .withCoercionConfig(
                    LogicalType.Textual,
                    config -> config.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private Json() {}

    public static byte[] write(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** A request body as a record whose components may all be null, or {@code bad_json}. */
    public static <T> T read(byte[] body, Class<T> type) {
        return readBody(body, () -> MAPPER.readValue(body, type));
    }

    /** As {@link #read}, but a field that {@code type} or a nested record does not declare is {@code bad_json}. */
    public static <T> T readKnownFields(byte[] body, Class<T> type) {
        return readBody(
                body,
                () -> MAPPER.readerFor(type)
                        .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                        .readValue(body));
    }

    private static <T> T readBody(byte[] body, Supplier<@Nullable T> parser) {
        if (body.length == 0) {
            throw new DomainException(ErrorCode.INVALID_JSON, "The body is empty; expected a JSON object");
        }
        try {
            T value = parser.get();
            if (value == null) {
                throw new DomainException(ErrorCode.INVALID_JSON, "The body is null; expected a JSON object");
            }
            return value;
        } catch (JacksonException e) {
            throw toDomainException(e);
        }
    }

    /** Describes the error without internals; Jackson's own messages name Java classes. */
    public static DomainException toDomainException(JacksonException error) {
        if (error.getCause() instanceof DomainException limitError) {
            return limitError;
        }
        StringBuilder path = new StringBuilder();
        for (JacksonException.Reference step : error.getPath()) {
            String name = step.getPropertyName();
            path.append(name == null ? "[" + step.getIndex() + "]" : (path.isEmpty() ? "" : ".") + name);
        }
        String field = path.isEmpty() ? "The body" : path.toString();
        TokenStreamLocation location = error.getLocation();
        String position = location == null || location.getLineNr() < 1
                ? ""
                : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
        if (error instanceof UnrecognizedPropertyException unknown) {
            List<String> validNames = Stream.ofNullable(unknown.getKnownPropertyIds())
                    .flatMap(Collection::stream)
                    .map(String::valueOf)
                    .sorted()
                    .toList();
            return new DomainException(
                    ErrorCode.INVALID_JSON, UnknownNames.formatError("field", unknown.getPropertyName(), validNames));
        }
        if (error instanceof MismatchedInputException mismatch) {
            return new DomainException(
                    ErrorCode.INVALID_JSON, field + " must be " + describeType(mismatch.getTargetType()) + position);
        }
        if (error instanceof InputCoercionException) {
            return new DomainException(
                    ErrorCode.INVALID_JSON, field + " must be an integer of at most 64 bits" + position);
        }
        if (error instanceof StreamConstraintsException) {
            return new DomainException(
                    ErrorCode.INVALID_JSON,
                    "The body nests deeper than " + MAX_NESTING_DEPTH + " levels, or has an overlong number or key");
        }
        return new DomainException(ErrorCode.INVALID_JSON, "The body is not valid JSON" + position);
    }

    private static String describeType(Class<?> type) {
        if (type == String.class) {
            return "a string";
        }
        if (type == Long.class || type == Integer.class) {
            return "an integer";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (type != null && Number.class.isAssignableFrom(type)) {
            return "a number";
        }
        return type != null && Collection.class.isAssignableFrom(type) ? "an array" : "one JSON object";
    }
}
