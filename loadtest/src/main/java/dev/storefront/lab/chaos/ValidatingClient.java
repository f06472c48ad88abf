package dev.storefront.lab.chaos;

import dev.storefront.lab.chaos.RequestGenerator.ValidatedRequest;
import dev.storefront.launcher.LauncherException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Sends requests and validates each response. */
final class ValidatingClient {
    private static final long TIMEOUT_SECONDS = 15;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final ExpectedCatalog expectedCatalog;

    ValidatingClient(ExpectedCatalog expectedCatalog) {
        this.expectedCatalog = expectedCatalog;
    }

    /** Never completes exceptionally: without a response, the result has status 0. */
    CompletableFuture<RequestResult> sendAndValidate(String instanceUrl, ValidatedRequest request) {
        long sentAtNanos = System.nanoTime();
        String method = request.body() == null ? "GET" : "POST";
        return send(buildRequest(method, instanceUrl + request.path(), request.body()))
                .handle((response, error) -> {
                    Duration latency = LoadScheduler.getElapsedSince(sentAtNanos);
                    var validator = new ResponseValidator(expectedCatalog, instanceUrl, sentAtNanos);
                    if (response != null) {
                        validateResponse(request, response, validator);
                    }
                    return new RequestResult(
                            request.route(),
                            method + " " + instanceUrl + request.path(),
                            sentAtNanos,
                            latency,
                            response == null ? 0 : response.statusCode(),
                            response == null
                                    ? String.valueOf(error)
                                    : response.statusCode() == 200 ? "" : response.body(),
                            validator.getMaxStaleness(),
                            validator.getFirstError());
                });
    }

    /** Returns the response status, or 0 if there was no response. */
    int sendAdminRequest(String method, String url, String token, String body) {
        return sendForStatus(buildRequest(method, url, body).header("Authorization", "Bearer " + token))
                .join();
    }

    /** Completes with 0 if there was no response. */
    CompletableFuture<Integer> sendForStatus(HttpRequest.Builder request) {
        return send(request).handle((response, error) -> response == null ? 0 : response.statusCode());
    }

    void sendExpectingSuccess(String method, String url, String body) {
        int status = send(buildRequest(method, url, body)).join().statusCode();
        if (status / 100 != 2) {
            throw new LauncherException(method + " " + url + " returned " + status);
        }
    }

    private static void validateResponse(
            ValidatedRequest request, HttpResponse<String> response, ResponseValidator validator) {
        if (response.statusCode() == 503
                && response.headers().firstValue("Retry-After").isEmpty()) {
            validator.recordError("a 503 has no Retry-After");
        } else if (response.statusCode() == 200) {
            try {
                request.validation().accept(validator, JsonMapper.shared().readTree(response.body()));
            } catch (JacksonException e) {
                validator.recordError("the body is not the expected JSON: " + e.getOriginalMessage());
            }
        }
    }

    private CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), BodyHandlers.ofString()).orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    private static HttpRequest.Builder buildRequest(String method, String url, @Nullable String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
        return body == null ? request : request.method(method, BodyPublishers.ofString(body));
    }
}
