package dev.storefront.store.shop;

/** A shop setting is malformed or not allowed. The message is one line that names the variable and the remedy. */
public final class InvalidSettingException extends IllegalArgumentException {
    InvalidSettingException(String message) {
        super(message);
    }

    InvalidSettingException(String variable, String value, String expected) {
        this(variable + " is '" + value + "'; expected " + expected);
    }
}
