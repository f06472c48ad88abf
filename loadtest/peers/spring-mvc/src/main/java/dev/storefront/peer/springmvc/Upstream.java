package dev.storefront.peer.springmvc;

import dev.storefront.peer.ProblemException;
import dev.storefront.peer.Responses.SearchResult;
import dev.storefront.peer.UpstreamMessages.SearchResponse;
import dev.storefront.peer.UpstreamMessages.TaxRequest;
import dev.storefront.peer.UpstreamMessages.TaxResponse;
import java.net.http.HttpTimeoutException;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Calls the search vendor and the tax service. */
@Component
class Upstream {
    private final RestClient client;

    Upstream(RestClient.Builder builder, @Value("${UPSTREAM_URL}") String baseUrl) {
        this.client = builder.baseUrl(baseUrl).build();
    }

    List<SearchResult> searchProducts(String query) {
        return readBody(client.get().uri("/search?q={query}", query).retrieve(), SearchResponse.class)
                .toResults();
    }

    long calculateTax(long subtotalCents, String region) {
        var response = client.post()
                .uri("/tax")
                .contentType(MediaType.APPLICATION_JSON)
                .body(new TaxRequest(subtotalCents, region))
                .retrieve()
                .onStatus(status -> status.value() == 422, (_, _) -> {
                    throw ProblemException.createBadRegion(region);
                });
        return readBody(response, TaxResponse.class).taxCents();
    }

    private static <T> T readBody(RestClient.ResponseSpec response, Class<T> type) {
        try {
            T body = response.body(type);
            if (body == null) {
                throw ProblemException.createUpstreamFailure(false);
            }
            return body;
        } catch (RestClientException e) {
            throw ProblemException.createUpstreamFailure(e.contains(HttpTimeoutException.class));
        }
    }
}
