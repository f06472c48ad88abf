package dev.storefront.api.caching;

import dev.storefront.api.settings.Settings;
import dev.storefront.cache.RedisConnectionManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/**
 * The cache tiers.
 *
 * @param localCacheMebibytes by default an eighth of the max heap size
 * @param sameWork disables the in-process tier and request coalescing, so that the service makes the peers' calls
 */
@ConfigurationProperties
public record CacheProperties(
        @Name("redis-url") @DefaultValue("") String redisUrl,
        @Name("redis-ca-file") @Nullable String redisCaFile,
        @Name("cache-mib") @Nullable Integer localCacheMebibytes,
        @Name("same-work") @DefaultValue("false") boolean sameWork) {
    private static final int MAX_HEAP_MEBIBYTES = (int) (Runtime.getRuntime().maxMemory() >> 20);

    public CacheProperties {
        Settings.requireServerUrl("REDIS_URL", redisUrl);
        RedisConnectionManager.parseUrl(redisUrl);
        if (redisCaFile != null && !Files.isReadable(Path.of(redisCaFile))) {
            throw Settings.invalid("REDIS_CA_FILE", redisCaFile, "a readable file");
        }
        Settings.requireRange("CACHE_MIB", localCacheMebibytes, 0, MAX_HEAP_MEBIBYTES / 2);
    }

    long getLocalCacheBytes() {
        return sameWork ? 0 : (long) Objects.requireNonNullElse(localCacheMebibytes, MAX_HEAP_MEBIBYTES / 8) << 20;
    }
}
