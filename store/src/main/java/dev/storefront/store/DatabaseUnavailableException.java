package dev.storefront.store;

import java.util.concurrent.TimeoutException;

/** Postgres is unreachable, overloaded or did not respond in time. A retry may succeed. */
public final class DatabaseUnavailableException extends RuntimeException {
    DatabaseUnavailableException(Throwable cause) {
        super(cause instanceof TimeoutException ? "database call timed out" : cause.getMessage(), cause, false, false);
    }
}
