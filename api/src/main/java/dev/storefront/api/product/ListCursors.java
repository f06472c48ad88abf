package dev.storefront.api.product;

import dev.storefront.api.web.RequestParameters;
import dev.storefront.store.product.SortOrder;
import dev.storefront.store.product.SortPosition;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The published cursor formats. In id order a cursor is the last id; otherwise it is a tag byte and the position. */
final class ListCursors {
    private static final int CURSOR_BYTES = 1 + 2 * Long.BYTES;
    private static final Pattern OPAQUE_CURSOR = Pattern.compile("[A-Za-z0-9_-]{23}");

    private ListCursors() {}

    static String encodeCursor(SortOrder sortOrder, SortPosition position) {
        if (sortOrder == SortOrder.ID) {
            return Long.toString(position.id());
        }
        ByteBuffer bytes = ByteBuffer.allocate(CURSOR_BYTES)
                .put(getTag(sortOrder))
                .putLong(position.key())
                .putLong(position.id());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    static SortPosition decodeCursor(SortOrder sortOrder, @Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return sortOrder.getStartPosition();
        }
        if (sortOrder == SortOrder.ID) {
            long id = RequestParameters.parseInteger("cursor", cursor, 0, Long.MAX_VALUE, 0);
            return new SortPosition(id, id);
        }
        if (OPAQUE_CURSOR.matcher(cursor).matches()) {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
            if (bytes.get() == getTag(sortOrder)) {
                return new SortPosition(bytes.getLong(), bytes.getLong());
            }
        }
        throw RequestParameters.invalid("cursor", cursor, "the next_cursor of a page with the same sort");
    }

    /** Clients store cursors, so these values never change. */
    private static byte getTag(SortOrder sortOrder) {
        return switch (sortOrder) {
            case ID -> 'I';
            case PRICE_ASC -> 'C';
            case PRICE_DESC -> 'D';
            case POPULARITY -> 'P';
        };
    }
}
