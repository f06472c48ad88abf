package dev.storefront.peer.quarkus;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storefront.peer.ProblemException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** The application's ObjectMapper without checked exceptions, for use in callbacks. */
@Singleton
class Json {
    private final ObjectMapper mapper;

    Json(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    byte[] encodeValue(Object value) {
        try {
            return mapper.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws {@code failure} if {@code json} is JSON's null or is not a valid {@code type}. */
    <T> T decodeValue(byte[] json, Class<T> type, Supplier<ProblemException> failure) {
        try {
            T value = mapper.readValue(json, type);
            if (value == null) {
                throw failure.get();
            }
            return value;
        } catch (IOException _) {
            throw failure.get();
        }
    }
}
