package dev.storefront.launcher;

/** An error that is reported by its message alone, without a stack trace. */
public final class LauncherException extends RuntimeException {
    public LauncherException(String message) {
        super(message);
    }

    public LauncherException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }

    /** Returns the first line of the message, without any log excerpt. */
    public String getSummary() {
        return String.valueOf(getMessage()).replaceFirst("(?s):?\\R.*", "");
    }
}
