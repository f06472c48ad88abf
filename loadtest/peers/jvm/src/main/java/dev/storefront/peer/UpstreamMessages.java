package dev.storefront.peer;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.peer.Responses.SearchResult;
import java.util.List;
import java.util.Objects;

/** The bodies exchanged with the search vendor and the tax service. A response requires hits or tax_cents. */
public final class UpstreamMessages {
    private UpstreamMessages() {}

    public record Hit(
            long id,
            String sku,
            String title,
            @JsonProperty("price_cents") long priceCents) {}

    public record SearchResponse(List<Hit> hits) {
        public SearchResponse {
            Objects.requireNonNull(hits, "hits");
        }

        public List<SearchResult> toResults() {
            return hits.stream()
                    .map(hit -> new SearchResult(hit.id, hit.sku, hit.title, hit.priceCents))
                    .toList();
        }
    }

    public record TaxRequest(@JsonProperty("subtotal_cents") long subtotalCents, String region) {}

    public record TaxResponse(
            @JsonProperty(value = "tax_cents", required = true)
            long taxCents) {}
}
