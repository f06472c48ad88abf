package dev.storefront.api.database;

import dev.storefront.api.settings.Settings;
import dev.storefront.store.DatabaseUrl;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** The Postgres server and the size of the connection pool. */
@ConfigurationProperties
public record DatabaseProperties(
        @Name("database-url") @DefaultValue("") String url,
        @Name("db-pool-size") @DefaultValue("10") int poolSize) {
    public DatabaseProperties {
        Settings.requireServerUrl("DATABASE_URL", url);
        DatabaseUrl.parse(url);
        Settings.requireRange("DB_POOL_SIZE", poolSize, 1, 1000);
    }

    public DatabaseUrl parseUrl() {
        return DatabaseUrl.parse(url);
    }
}
