package dev.storefront.store.product;

import java.util.Arrays;
import java.util.Optional;

/** Where a published product appears. It can always be read by id or handle, and ordered. */
public enum Visibility {
    /** In lists and in search results. */
    VISIBLE("visible"),
    /** In lists only. */
    CATALOG("catalog"),
    /** In search results only. */
    SEARCH("search"),
    HIDDEN("hidden");

    private final String wireName;

    Visibility(String wireName) {
        this.wireName = wireName;
    }

    public static Optional<Visibility> fromWireName(String wireName) {
        return Arrays.stream(values())
                .filter(value -> value.wireName.equals(wireName))
                .findFirst();
    }

    /** Returns the value in SQL, JSON and CSV. */
    public String getWireName() {
        return wireName;
    }
}
