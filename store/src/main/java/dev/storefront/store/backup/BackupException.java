package dev.storefront.store.backup;

import java.io.IOException;

/** A failed backup or restore, with a one-line message for the user. */
public final class BackupException extends RuntimeException {
    BackupException(String message) {
        super(message);
    }

    BackupException(String message, Exception cause) {
        super(message + ": " + describeCause(cause), cause);
    }

    private static String describeCause(Exception cause) {
        // The message of an I/O exception may be only a file name, or absent.
        String description = cause instanceof IOException ? cause.toString() : String.valueOf(cause.getMessage());
        return description.replaceAll("\\s+", " ");
    }
}
