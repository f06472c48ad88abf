package dev.storefront.lab.shop;

import dev.storefront.lab.workload.Request;
import dev.storefront.launcher.LauncherException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A shop's client. Any error response ends the run, so that no metric measures errors. */
record ShopClient(String url, String adminToken) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Request createGetRequest(String path) {
        return Request.get("shop", path);
    }

    static Request createJsonRequest(String method, String path, Map<String, ?> body) {
        return new Request("shop", method, path, Map.of(), JsonMapper.shared().writeValueAsString(body));
    }

    String send(Request request) {
        var builder = buildRequest(request.path()).method(request.method(), BodyPublishers.ofString(request.body()));
        request.headers().forEach(builder::header);
        return exchange(builder, BodyHandlers.ofString());
    }

    JsonNode sendForJson(Request request) {
        return JsonMapper.shared().readTree(send(request));
    }

    JsonNode importFile(Path file) {
        try {
            var request = buildRequest("/admin/catalog/import").POST(BodyPublishers.ofFile(file));
            return JsonMapper.shared().readTree(exchange(request, BodyHandlers.ofString()));
        } catch (FileNotFoundException e) {
            throw new LauncherException("cannot read " + file, e);
        }
    }

    Path exportTo(Path file) {
        return exchange(buildRequest("/admin/catalog/export"), BodyHandlers.ofFile(file));
    }

    /** Only admin routes get the token, which would exempt an order from the unpaid limit. */
    private HttpRequest.Builder buildRequest(String path) {
        var builder = HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofMinutes(20));
        return path.startsWith("/admin/") ? builder.header("Authorization", "Bearer " + adminToken) : builder;
    }

    private static <T> T exchange(HttpRequest.Builder builder, HttpResponse.BodyHandler<T> body) {
        HttpRequest request = builder.build();
        try {
            HttpResponse<T> response = HTTP.send(request, body);
            if (response.statusCode() >= 300) {
                throw new LauncherException(request + " returned " + response.statusCode() + ": " + response.body());
            }
            return response.body();
        } catch (IOException e) {
            throw new LauncherException(request + " received no response", e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new LauncherException("interrupted");
        }
    }
}
