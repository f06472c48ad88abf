package dev.storefront.api.json;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.util.ArrayList;

/** A list for Jackson to fill that fails at the first excess element, so that the rest of the body is not parsed. */
public abstract class BoundedList<E> extends ArrayList<E> {
    private final String fieldName;
    private final int maxSize;
    private final ErrorCode errorCode;

    protected BoundedList(String fieldName, int maxSize, ErrorCode errorCode) {
        this.fieldName = fieldName;
        this.maxSize = maxSize;
        this.errorCode = errorCode;
    }

    @Override
    public boolean add(E element) {
        if (size() == maxSize) {
            throw new DomainException(
                    errorCode, fieldName + " has more than " + maxSize + " entries; expected 1 to " + maxSize);
        }
        return super.add(element);
    }
}
