package dev.storefront.lab.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads text resources from the class path. */
public final class Resources {
    private Resources() {}

    public static String readText(String name) {
        try (InputStream input = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
            return new String(input.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
