package dev.storefront.mock;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.UNPROCESSABLE_ENTITY;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Computes the response to each HTTP request, and its delay. */
final class MockRequestHandler {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
    private static final Map<String, Integer> TAX_PERCENT = Map.of("UK", 20, "DE", 19, "IE", 23);
    private static final long MAX_SUBTOTAL_CENTS = Long.MAX_VALUE / 100;
    private static final int MAX_CACHED_SEARCHES = 4096;

    record MockResponse(HttpResponseStatus status, ByteBuffer body, long delayMicros) {}

    record TaxRequest(long subtotalCents, @Nullable String region) {}

    record TaxResponse(long taxCents) {}

    record RequestCounts(long search, long tax, long inventory) {}

    private final SearchIndexRefresher indexRefresher;
    private final WarehouseService warehouse;
    private final FaultInjector faultInjector;
    private final Map<String, ByteBuffer> searchesByUri = new LruMap<>(MAX_CACHED_SEARCHES);
    private long cachedVersion;
    private long searchRequestCount;
    private long taxRequestCount;

    MockRequestHandler(SearchIndexRefresher indexRefresher, WarehouseService warehouse, FaultInjector faultInjector) {
        this.indexRefresher = indexRefresher;
        this.warehouse = warehouse;
        this.faultInjector = faultInjector;
    }

    MockResponse handleRequest(FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return createError(BAD_REQUEST, "malformed HTTP request");
        }
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        try {
            return switch (request.method().name() + " " + uri.rawPath()) {
                case "GET /search" -> applyFaults(searchProducts(uri));
                case "POST /tax" -> applyFaults(calculateTax(request));
                case "GET /stats" ->
                    createJsonResponse(
                            OK, new RequestCounts(searchRequestCount, taxRequestCount, warehouse.getRequestCount()));
                case "PUT /faults" -> {
                    faultInjector.setFaults(readBody(request, FaultConfiguration.class));
                    yield createJsonResponse(OK, faultInjector.getFaults());
                }
                case "POST /warehouse/reset" -> {
                    warehouse.reset();
                    yield createJsonResponse(OK, Map.of());
                }
                default -> createError(NOT_FOUND, "no route matches the request method and path");
            };
        } catch (JacksonException e) {
            return createError(BAD_REQUEST, e.getOriginalMessage());
        } catch (IllegalArgumentException e) {
            return createError(BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    private MockResponse searchProducts(QueryStringDecoder uri) {
        searchRequestCount++;
        SearchIndex index = indexRefresher.getIndex();
        if (index.getVersion() != cachedVersion) {
            searchesByUri.clear();
            cachedVersion = index.getVersion();
        }
        ByteBuffer body = searchesByUri.computeIfAbsent(uri.uri(), _ -> {
            String query = uri.parameters().getOrDefault("q", List.of("")).getFirst();
            return createJsonResponse(OK, index.search(query)).body();
        });
        return new MockResponse(OK, body, 0);
    }

    private MockResponse calculateTax(FullHttpRequest request) {
        taxRequestCount++;
        TaxRequest taxRequest = readBody(request, TaxRequest.class);
        if (taxRequest.subtotalCents() < 0 || taxRequest.subtotalCents() > MAX_SUBTOTAL_CENTS) {
            return createError(BAD_REQUEST, "subtotal_cents must be from 0 to " + MAX_SUBTOTAL_CENTS);
        }
        Integer percent = taxRequest.region() == null ? null : TAX_PERCENT.get(taxRequest.region());
        return percent == null
                ? createError(UNPROCESSABLE_ENTITY, "unknown region; expected UK, DE or IE")
                : createJsonResponse(OK, new TaxResponse((taxRequest.subtotalCents() * percent + 50) / 100));
    }

    private MockResponse applyFaults(MockResponse normalResponse) {
        MockResponse response = normalResponse;
        if (faultInjector.getFaults().shouldFailRequest()) {
            response = createError(INTERNAL_SERVER_ERROR, "injected fault");
        } else if (Boolean.TRUE.equals(faultInjector.getFaults().garbage())) {
            response = new MockResponse(OK, ByteBuffer.wrap("<html>Back soon</html>".getBytes(UTF_8)), 0);
        }
        return new MockResponse(response.status(), response.body(), faultInjector.nextHttpDelayMicros());
    }

    private static <T> T readBody(FullHttpRequest request, Class<T> type) {
        T value = JSON.readValue(ByteBufUtil.getBytes(request.content()), type);
        if (value == null) {
            throw new IllegalArgumentException("the body is null; expected an object");
        }
        return value;
    }

    private static MockResponse createError(HttpResponseStatus status, String reason) {
        return createJsonResponse(status, Map.of("error", reason));
    }

    private static MockResponse createJsonResponse(HttpResponseStatus status, Object value) {
        return new MockResponse(status, ByteBuffer.wrap(JSON.writeValueAsBytes(value)), 0);
    }
}
