package dev.storefront.api.httpclient;

/** Converts a response to a value. Any exception other than a {@code DomainException} counts as an upstream failure. */
@FunctionalInterface
public interface ResponseReader<T> {
    /** The first {@code length} bytes of {@code body} are valid until this method returns. */
    T readResponse(int status, byte[] body, int length);

    static void requireResponse(boolean condition, String expected) {
        if (!condition) {
            throw new IllegalStateException("expected " + expected);
        }
    }
}
