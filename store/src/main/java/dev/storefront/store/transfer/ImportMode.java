package dev.storefront.store.transfer;

/** Which values of a file an import applies to existing products. */
public enum ImportMode {
    /** Every value. */
    EXPLICIT,
    /** The values that changed in the file since their last import. */
    STARTUP,
    /** None. The contents were imported before, and only their rows are recorded for the next start-up import. */
    RECORD_ONLY
}
