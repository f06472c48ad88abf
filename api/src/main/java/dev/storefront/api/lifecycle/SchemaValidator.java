package dev.storefront.api.lifecycle;

import dev.storefront.api.settings.StartupException;
import dev.storefront.store.DatabaseUnavailableException;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.shop.ShopMetadata;
import dev.storefront.store.shop.ShopRepository;
import java.time.Duration;
import java.util.Objects;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Prevents startup on a database that is unreachable, or whose schema version differs from this instance's. */
@Configuration(proxyBeanMethods = false)
@Profile("!" + AotCacheTrainer.PROFILE)
class SchemaValidator {
    @Bean
    ShopMetadata shopMetadata(ShopRepository repository, DatabaseUrl url) {
        ShopMetadata shop = awaitResult(repository.readMetadata(), url);
        String versions = "The database has schema version " + shop.schemaVersion()
                + " and this build requires version " + ShopMetadata.EXPECTED_SCHEMA_VERSION;
        if (shop.schemaVersion() < ShopMetadata.EXPECTED_SCHEMA_VERSION) {
            throw new StartupException(versions + ": run 'bin/storefront migrate'");
        }
        if (shop.schemaVersion() > ShopMetadata.EXPECTED_SCHEMA_VERSION) {
            throw new StartupException(versions + ": run the newer Storefront that migrated it");
        }
        return shop;
    }

    private static <T> T awaitResult(Mono<T> query, DatabaseUrl url) {
        try {
            // Retried because a cold JVM on a busy machine can exceed the timeout that is meant for requests.
            return Objects.requireNonNull(query.retryWhen(Retry.fixedDelay(10, Duration.ofMillis(200))
                            .filter(DatabaseUnavailableException.class::isInstance)
                            .onRetryExhaustedThrow((_, signal) -> signal.failure()))
                    .block());
        } catch (RuntimeException e) {
            throw new StartupException("Cannot use the database at " + url + ": " + e.getMessage());
        }
    }
}
