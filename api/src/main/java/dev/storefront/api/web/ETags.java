package dev.storefront.api.web;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;

/** Derives a response's entity tag from its bytes, so that every instance returns the same tag. */
public final class ETags {
    private ETags() {}

    public static ResponseEntity<byte[]> createResponse(byte[] json, @Nullable String ifNoneMatch) {
        String tag = computeTag(json);
        return ifNoneMatch != null && (ifNoneMatch.contains(tag) || ifNoneMatch.equals("*"))
                ? ResponseEntity.status(HttpStatus.NOT_MODIFIED).eTag(tag).build()
                : ResponseEntity.ok().eTag(tag).body(json);
    }

    // Two independent checksums give 64 bits, and both are JVM intrinsics.
    private static String computeTag(byte[] json) {
        CRC32 high = new CRC32();
        CRC32C low = new CRC32C();
        high.update(json);
        low.update(json);
        return '"' + Long.toHexString(high.getValue() << 32 | low.getValue()) + '"';
    }
}
