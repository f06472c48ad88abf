package dev.storefront.api.web;

import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;

/** Common {@link ResponseEntity} forms. */
public final class Responses {
    private Responses() {}

    /** A 200 response that no proxy or browser may store. */
    public static <T> ResponseEntity<T> uncached(T body) {
        return ResponseEntity.ok().cacheControl(CacheControl.noStore()).body(body);
    }
}
