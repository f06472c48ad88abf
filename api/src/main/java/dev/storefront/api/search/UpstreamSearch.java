package dev.storefront.api.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.api.httpclient.UpstreamRequest;
import dev.storefront.cache.RequestCoalescer;
import java.net.URLEncoder;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Search by the vendor. Responses are never cached, but identical concurrent requests may be coalesced. */
public final class UpstreamSearch implements SearchService {
    private final Function<String, Mono<byte[]>> searchFunction;

    public UpstreamSearch(UpstreamHttpClient upstream, boolean coalesceRequests) {
        Function<String, Mono<byte[]>> sendRequest = text -> upstream.send(
                UpstreamRequest.get("/search?q=" + URLEncoder.encode(text, UTF_8)), SearchResponseMapper::toResults);
        searchFunction = coalesceRequests ? new RequestCoalescer<>(sendRequest) : sendRequest;
    }

    @Override
    public Mono<byte[]> findMatching(SearchQuery query) {
        return searchFunction.apply(query.text());
    }

    @Override
    public Mono<byte[]> findFeatured() {
        return searchFunction.apply("featured");
    }
}
