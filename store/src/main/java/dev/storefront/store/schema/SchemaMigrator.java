package dev.storefront.store.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.store.DatabaseUrl;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Applies pending migrations and optionally seeds an empty database with the demo catalog. Blocking. */
public final class SchemaMigrator {
    private SchemaMigrator() {}

    /**
     * Migrates the database at {@code url}.
     *
     * @param demoProductCount above 0 marks the database as a demo, 0 as a shop; empty leaves {@code shop.kind} unchanged
     * @throws IllegalStateException with a one-line message
     */
    public static void migrate(DatabaseUrl url, OptionalInt demoProductCount) {
        DataSource source = url.dataSource();
        try (Connection connection = source.getConnection()) {
            Flyway.configure().dataSource(source).load().migrate();
            if (demoProductCount.isPresent()) {
                initializeShopKind(connection, demoProductCount.getAsInt());
            }
        } catch (SQLException | FlywayException | IOException e) {
            throw createMigrationFailure(url, e);
        }
    }

    /** Applies the migrations up to and including {@code version}. */
    public static void migrateToVersion(DatabaseUrl url, int version) {
        try {
            Flyway.configure()
                    .dataSource(url.dataSource())
                    .target(Integer.toString(version))
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw createMigrationFailure(url, e);
        }
    }

    private static IllegalStateException createMigrationFailure(DatabaseUrl url, Exception error) {
        String cause = String.valueOf(error.getMessage()).replaceAll("\\s+", " ");
        return new IllegalStateException("Cannot migrate the database at " + url + ": " + cause, error);
    }

    private static void initializeShopKind(Connection connection, int demoProductCount)
            throws SQLException, IOException {
        String requestedKind = demoProductCount > 0 ? "demo" : "shop";
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            String storedKind;
            try (ResultSet row = statement.executeQuery("select coalesce(kind, case when exists (select from products)"
                    + " then 'shop' end) from shop for update")) {
                row.next();
                storedKind = row.getString(1);
            }
            if (storedKind != null && !storedKind.equals(requestedKind)) {
                throw new IllegalStateException(
                        demoProductCount > 0
                                ? "This database contains a shop, so demo products cannot be added: set DEMO_PRODUCTS=0"
                                : "This database contains the demo catalog: use a separate database or DATA_DIR for the shop");
            }
            boolean seedsDemoCatalog = storedKind == null && demoProductCount > 0;
            if (seedsDemoCatalog) {
                insertDemoCatalog(connection, demoProductCount);
            }
            statement.execute("update shop set kind = '" + requestedKind + "'");
            connection.commit();
            connection.setAutoCommit(true);
            if (seedsDemoCatalog) {
                statement.execute("vacuum analyze products, stock");
            }
        }
    }

    private static void insertDemoCatalog(Connection connection, int productCount) throws SQLException, IOException {
        try (InputStream sql =
                        Objects.requireNonNull(SchemaMigrator.class.getResourceAsStream("/db/demo-catalog.sql"));
                PreparedStatement insert = connection.prepareStatement(new String(sql.readAllBytes(), UTF_8))) {
            insert.setInt(1, productCount);
            insert.execute();
        }
    }
}
