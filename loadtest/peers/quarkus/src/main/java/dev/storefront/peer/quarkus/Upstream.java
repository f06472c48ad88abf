package dev.storefront.peer.quarkus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.storefront.peer.ProblemException;
import dev.storefront.peer.Responses.SearchResult;
import dev.storefront.peer.UpstreamMessages.SearchResponse;
import dev.storefront.peer.UpstreamMessages.TaxRequest;
import dev.storefront.peer.UpstreamMessages.TaxResponse;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Calls the search vendor and the tax service. */
@Singleton
class Upstream {
    private static final long TIMEOUT_MILLIS = 1500;
    // Vert.x has no unbounded pool, and its default is 5. Connections are opened on demand.
    private static final int MAX_CONNECTIONS_PER_EVENT_LOOP = 16_384;

    // One client for each event loop, so that a request and its upstream connection share a thread.
    @SuppressWarnings("ThreadLocalUsage") // this class is a singleton
    private final ThreadLocal<WebClient> client;

    private final Json json;

    Upstream(Vertx vertx, Json json, @ConfigProperty(name = "upstream.url") URI baseUrl) {
        var options = new WebClientOptions()
                .setDefaultHost(baseUrl.getHost())
                .setDefaultPort(baseUrl.getPort() < 0 ? 80 : baseUrl.getPort())
                .setMaxPoolSize(MAX_CONNECTIONS_PER_EVENT_LOOP)
                .setIdleTimeout(90) // seconds; closes the connection of a request that never gets a response
                .setFollowRedirects(false)
                .setUserAgentEnabled(false);
        this.client = ThreadLocal.withInitial(() -> WebClient.create(vertx, options));
        this.json = json;
    }

    Future<List<SearchResult>> searchProducts(String query) {
        var request = client.get().get("/search?q=" + URLEncoder.encode(query, StandardCharsets.UTF_8));
        return applyTimeout(request.send())
                .map(response -> readBody(response, SearchResponse.class).toResults());
    }

    Future<Long> calculateTax(long subtotalCents, String region) {
        var request = client.get().post("/tax").putHeader("Content-Type", "application/json");
        Buffer body = Buffer.buffer(json.encodeValue(new TaxRequest(subtotalCents, region)));
        return applyTimeout(request.sendBuffer(body)).map(response -> {
            if (response.statusCode() == 422) {
                throw ProblemException.createBadRegion(region);
            }
            return readBody(response, TaxResponse.class).taxCents();
        });
    }

    private static <T> Future<T> applyTimeout(Future<T> response) {
        return response.timeout(TIMEOUT_MILLIS, MILLISECONDS)
                .recover(cause ->
                        Future.failedFuture(ProblemException.createUpstreamFailure(cause instanceof TimeoutException)));
    }

    private <T> T readBody(HttpResponse<Buffer> response, Class<T> type) {
        if (response.statusCode() != 200 || response.body() == null) {
            throw ProblemException.createUpstreamFailure(false);
        }
        return json.decodeValue(response.body().getBytes(), type, () -> ProblemException.createUpstreamFailure(false));
    }
}
