package dev.storefront.lab.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.lab.workload.Request;
import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Gatherers;

/** Sends individual requests; the load generators send the measured load. */
public final class LabHttpClient {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    /** If there was no response, {@code status} is 0 and {@code body} describes the exception. */
    @SuppressWarnings("ArrayRecordComponent") // parity compares bytes, which need not be valid text
    public record RawResponse(int status, String contentType, byte[] body) {}

    private LabHttpClient() {}

    public static RawResponse send(String baseUrl, Request request) {
        var http = HttpRequest.newBuilder(URI.create(baseUrl + request.path()))
                .timeout(Duration.ofSeconds(20))
                .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()));
        if (!request.body().isEmpty()) {
            http.header("Content-Type", "application/json");
        }
        request.headers().forEach(http::setHeader);
        try {
            HttpResponse<byte[]> response = HTTP.send(http.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new RawResponse(
                    response.statusCode(),
                    response.headers().firstValue("Content-Type").orElse(""),
                    response.body());
        } catch (IOException e) {
            return new RawResponse(0, "", e.toString().getBytes(UTF_8));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new LauncherException("interrupted");
        }
    }

    /** Returns the responses in request order. */
    public static List<RawResponse> sendAll(String baseUrl, List<Request> requests, int concurrency) {
        return requests.stream()
                .gather(Gatherers.mapConcurrent(concurrency, request -> send(baseUrl, request)))
                .toList();
    }
}
