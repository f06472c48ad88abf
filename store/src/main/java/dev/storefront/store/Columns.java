package dev.storefront.store;

import io.r2dbc.spi.Readable;
import java.util.Objects;

/** Reads non-null columns by zero-based index. */
public final class Columns {
    private Columns() {}

    public static <T> T getRequired(Readable row, int index, Class<T> type) {
        return Objects.requireNonNull(row.get(index, type));
    }

    public static long getLong(Readable row, int index) {
        return getRequired(row, index, Long.class);
    }

    public static String getString(Readable row, int index) {
        return getRequired(row, index, String.class);
    }

    public static boolean getBoolean(Readable row, int index) {
        return getRequired(row, index, Boolean.class);
    }
}
