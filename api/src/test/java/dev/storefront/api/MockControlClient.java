package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.mock.UpstreamMock;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A client for the mock upstream's control routes. */
public record MockControlClient(UpstreamMock mock) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public void injectFaults(String json) {
        send("PUT", "/faults", json);
    }

    public void resetWarehouse() {
        send("POST", "/warehouse/reset", "");
    }

    private String send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(mock.url() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }
}
