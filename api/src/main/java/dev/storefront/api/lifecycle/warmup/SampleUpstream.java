package dev.storefront.api.lifecycle.warmup;

import dev.storefront.api.json.Json;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** Responds in the upstream's format, so that the warm-up does not call the real one. */
final class SampleUpstream {
    record Hit(long id, String sku, String title, String snippet, long priceCents, double score) {}

    record SearchResponse(String query, int total, List<Hit> hits) {}

    private SampleUpstream() {}

    static DisposableServer startServer(EventLoopGroup loops) {
        List<Hit> hits = LongStream.range(1010, 1030)
                .mapToObj(SampleCatalog::createProduct)
                .map(product -> new Hit(
                        product.id(), product.sku(), product.name(), product.description(), product.priceCents(), 0.5))
                .toList();
        byte[] searchJson = Json.write(new SearchResponse("sample", hits.size(), hits));
        byte[] taxJson = Json.write(Map.of("tax_cents", 400));
        return HttpServer.create()
                .host("127.0.0.1")
                .runOn(_ -> loops)
                .handle((request, response) -> response.sendObject(
                        Unpooled.wrappedBuffer(request.method().equals(HttpMethod.GET) ? searchJson : taxJson)))
                .bindNow();
    }
}
