package dev.storefront.peer.quarkus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.quarkus.runtime.Startup;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Cache-aside over Redis. A Redis failure is treated as a cache miss. */
@Startup // creates the Store, whose constructor blocks, on the main thread
@Singleton
class Cache {
    private static final long TIMEOUT_MILLIS = 100;
    private static final long TTL_SECONDS = 600;

    private final Redis redis;
    private final String keyPrefix;

    Cache(Redis redis, Store store) {
        this.redis = redis;
        this.keyPrefix = "storefront:" + store.getShopId() + ":quarkus:";
    }

    Future<byte[]> getOrLoad(String name, Supplier<Future<byte[]>> loader) {
        String key = keyPrefix + name;
        return sendCommand(Request.cmd(Command.GET).arg(key))
                .compose(
                        cached -> cached == null
                                ? loader.get().compose(value -> storeValue(key, value))
                                : Future.succeededFuture(cached.toBytes()),
                        _ -> loader.get());
    }

    private Future<byte[]> storeValue(String key, byte[] value) {
        return sendCommand(
                        Request.cmd(Command.SET).arg(key).arg(value).arg("EX").arg(TTL_SECONDS))
                .map(value)
                .otherwise(value);
    }

    private Future<Response> sendCommand(Request request) {
        return redis.send(request).timeout(TIMEOUT_MILLIS, MILLISECONDS);
    }
}
