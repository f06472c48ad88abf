package dev.storefront.store.transfer;

/** The import is rejected because of the state of the database, regardless of the content of the file. */
public final class ImportRejectedException extends RuntimeException {
    public enum Reason {
        DEMO_DATABASE,
        CONCURRENT_WRITE
    }

    private final Reason reason;

    ImportRejectedException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason getReason() {
        return reason;
    }
}
