package dev.storefront.peer.springmvc;

import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Cache-aside over Redis. A Redis failure is treated as a cache miss. */
@Component
class Cache {
    private static final Duration TTL = Duration.ofMinutes(10);

    private final StringRedisTemplate redis;
    private final String keyPrefix;

    Cache(StringRedisTemplate redis, Store store) {
        this.redis = redis;
        this.keyPrefix = "storefront:" + store.readShopId() + ":spring-mvc:";
        try {
            // Lettuce otherwise initializes during the first request, which exceeds the Redis timeout.
            redis.execute(RedisConnection::ping);
        } catch (DataAccessException _) {
            // The next command connects again.
        }
    }

    String getOrLoad(String name, Supplier<String> loader) {
        String key = keyPrefix + name;
        try {
            String cached = redis.opsForValue().get(key);
            if (cached != null) {
                return cached;
            }
        } catch (DataAccessException _) {
            return loader.get();
        }
        String value = loader.get();
        try {
            redis.opsForValue().set(key, value, TTL);
        } catch (DataAccessException _) {
            // The next read of this key is another cache miss.
        }
        return value;
    }
}
