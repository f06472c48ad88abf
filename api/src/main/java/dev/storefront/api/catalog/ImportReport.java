package dev.storefront.api.catalog;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.store.transfer.ImportDiagnostics.Diagnostic;
import dev.storefront.store.transfer.ImportPlan;
import dev.storefront.store.transfer.ImportPlan.MissingProduct;
import dev.storefront.store.transfer.ImportPlan.PriceChange;
import java.util.List;

/** The response to an import or a dry run. Each list is bounded, and its count is of the entries that it omits. */
record ImportReport(
        @JsonProperty("created") long created,
        @JsonProperty("updated") long updated,
        @JsonProperty("unchanged") long unchanged,
        @JsonProperty("warnings") List<Diagnostic> warnings,

        @JsonProperty("warnings_omitted") @JsonInclude(NON_DEFAULT)
        long warningsOmitted,

        @JsonProperty("price_changes") List<PriceChange> priceChanges,

        @JsonProperty("price_changes_omitted") @JsonInclude(NON_DEFAULT)
        long priceChangesOmitted,

        @JsonProperty("missing_products") List<MissingProduct> missingProducts,

        @JsonProperty("missing_products_omitted") @JsonInclude(NON_DEFAULT)
        long missingProductsOmitted) {
    static ImportReport fromResult(ImportResult result) {
        ImportPlan plan = result.plan();
        return new ImportReport(
                plan.createdCount(),
                plan.updatedCount(),
                plan.unchangedCount(),
                result.warnings().getEntries(),
                result.warnings().getOmittedCount(),
                plan.priceChanges().entries(),
                plan.priceChanges().omittedCount(),
                plan.missingProducts().entries(),
                plan.missingProducts().omittedCount());
    }
}
