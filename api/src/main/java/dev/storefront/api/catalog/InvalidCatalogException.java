package dev.storefront.api.catalog;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.util.LinkedHashMap;
import java.util.Map;

/** A catalog file has errors, so nothing was imported. */
final class InvalidCatalogException extends DomainException {
    private final transient ImportDiagnostics errors;

    InvalidCatalogException(ImportDiagnostics errors) {
        super(
                ErrorCode.INVALID_CATALOG,
                "Nothing was imported: " + errors.getEntries().getFirst());
        this.errors = errors;
    }

    @Override
    public Map<String, Object> getDetails() {
        Map<String, Object> details = new LinkedHashMap<>(Map.of("errors", errors.getEntries()));
        if (errors.getOmittedCount() > 0) {
            details.put("errors_omitted", errors.getOmittedCount());
        }
        return details;
    }
}
