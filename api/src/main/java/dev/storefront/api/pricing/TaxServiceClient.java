package dev.storefront.api.pricing;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.httpclient.ResponseReader;
import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.api.httpclient.UpstreamRequest;
import dev.storefront.api.json.Json;
import dev.storefront.api.text.TextValidator;
import reactor.core.publisher.Mono;

/** Tax from the upstream tax service. */
record TaxServiceClient(UpstreamHttpClient upstream) {
    private static final int MAX_REGION_LENGTH = 200;
    private static final String EXPECTED_REGION = "a region that the tax service supports";

    record TaxRequest(
            @JsonProperty("subtotal_cents") long subtotalCents,
            @JsonProperty("region") String region) {}

    // Without required, Jackson reads a missing primitive as 0.
    record TaxResponse(
            @JsonProperty(value = "tax_cents", required = true)
            long taxCents) {}

    /** Fails with {@link InvalidRegionException}. */
    Mono<Long> calculateTax(long taxableCents, String region) {
        if (region.length() > MAX_REGION_LENGTH || TextValidator.isUnstorable(region)) {
            return Mono.error(new InvalidRegionException(region, EXPECTED_REGION));
        }
        // This POST only calculates, so it is safe to resend.
        UpstreamRequest request = UpstreamRequest.postJson("/tax", Json.write(new TaxRequest(taxableCents, region)))
                .markIdempotent();
        return upstream.send(request, (status, body, length) -> {
            if (status == 422) {
                throw new InvalidRegionException(region, EXPECTED_REGION);
            }
            ResponseReader.requireResponse(status == 200, "status 200");
            long taxCents =
                    Json.MAPPER.readValue(body, 0, length, TaxResponse.class).taxCents();
            ResponseReader.requireResponse(taxCents >= 0, "tax_cents of 0 or more");
            return taxCents;
        });
    }
}
