package dev.storefront.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Captures the service's log, which goes to standard output, until it is closed. */
public final class CapturedLog implements AutoCloseable {
    private final PrintStream console = System.out;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    public CapturedLog() {
        System.setOut(new PrintStream(output, true, UTF_8));
    }

    public String getText() {
        return output.toString(UTF_8);
    }

    @Override
    public void close() {
        System.setOut(console);
    }
}
