package dev.storefront.store;

import static org.awaitility.Awaitility.await;

import dev.storefront.launcher.Sql;
import dev.storefront.launcher.TestServers;
import dev.storefront.store.schema.SchemaMigrator;
import io.netty.channel.EventLoopGroup;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalInt;
import reactor.netty.resources.LoopResources;

/** A test database and a connected pool. */
public final class DatabaseFixture implements AutoCloseable {
    public final String url;
    public final Database database;
    private final LoopResources eventLoops = LoopResources.create("store-test", 1, true);

    public DatabaseFixture(String url, int connectionCount) {
        this.url = url;
        database = new Database(DatabaseUrl.parse(url), "test", connectionCount, getEventLoops());
        database.connect().block();
    }

    public static DatabaseFixture createUnmigrated() {
        return new DatabaseFixture(TestServers.newDatabaseUrl(), 1);
    }

    /** A migrated shop without products. */
    public static DatabaseFixture createShop(int connectionCount) {
        String url = TestServers.newDatabaseUrl();
        SchemaMigrator.migrate(DatabaseUrl.parse(url), OptionalInt.of(0));
        return new DatabaseFixture(url, connectionCount);
    }

    EventLoopGroup getEventLoops() {
        return eventLoops.onServer(true);
    }

    /** Runs statements outside the pool, without its timeouts. */
    public void executeScript(String sql) {
        Sql.execute(url, sql);
    }

    /** Queries outside the pool, so it sees only committed rows. */
    public String queryCommitted(String sql) {
        return Sql.queryValue(url, sql).orElseThrow();
    }

    public long queryLong(String sql) {
        return database.queryOne("select (" + sql + ")::bigint", row -> Columns.getLong(row, 0))
                .block();
    }

    /** Gives every product a sale whose {@code dateColumn} has passed but has been neither published nor repriced. */
    public void scheduleOverdueSale(String dateColumn, long salePriceCents) {
        executeScript("""
                alter table products disable trigger reprice_on_update;
                update products set sale_price_cents = %d, %s = now(), priced_at = now() - interval '1 hour';
                alter table products enable always trigger reprice_on_update""".formatted(salePriceCents, dateColumn));
    }

    /** Blocks {@code pg_advisory_xact_lock(1)} in other sessions until the result is closed. */
    public AutoCloseable acquireAdvisoryLock() throws SQLException {
        var connection = Sql.connect(url);
        try (var statement = connection.createStatement()) {
            statement.execute("select pg_advisory_lock(1)");
        }
        return connection;
    }

    public void waitUntilBlockedOnAdvisoryLock() {
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> Sql.queryValue(
                                url,
                                "select 1 from pg_stat_activity"
                                        + " where datname = current_database() and wait_event = 'advisory'")
                        .isPresent());
    }

    @Override
    public void close() {
        database.close();
        eventLoops.dispose();
    }
}
