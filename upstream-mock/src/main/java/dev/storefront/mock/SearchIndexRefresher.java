package dev.storefront.mock;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Rebuilds the index on a background thread when the catalog version changes. An outage keeps the last index. */
final class SearchIndexRefresher implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SearchIndexRefresher.class.getName());
    private static final int POLL_INTERVAL_MS = 500;
    private static final int NETWORK_TIMEOUT_MS = 30_000;
    private static final int ROWS_PER_FETCH = 5_000;

    private final DataSource database;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile SearchIndex index;

    SearchIndexRefresher(DataSource database) {
        this.database = database;
        try (Connection connection = connect(database)) {
            index = loadIndex(connection, readVersion(connection));
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IllegalStateException("Cannot read the catalog at DATABASE_URL: " + cause, e);
        }
        Thread.ofPlatform().name("search-index-refresher").daemon().start(this::pollCatalog);
    }

    SearchIndex getIndex() {
        return index;
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void pollCatalog() {
        boolean outageLogged = false;
        while (awaitNextPoll()) {
            try (Connection connection = connect(database)) {
                do {
                    long version = readVersion(connection);
                    if (version != index.getVersion()) {
                        index = loadIndex(connection, version);
                    }
                    outageLogged = false;
                } while (awaitNextPoll());
            } catch (SQLException e) {
                if (!outageLogged) {
                    LOG.log(System.Logger.Level.WARNING, "Serving the last index until Postgres is available: " + e);
                }
                outageLogged = true;
            }
        }
    }

    /** Waits for the poll interval. Returns false if this refresher is closed. */
    private boolean awaitNextPoll() {
        try {
            return !closed.await(POLL_INTERVAL_MS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static Connection connect(DataSource database) throws SQLException {
        Connection connection = database.getConnection();
        try {
            connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MS);
            connection.setClientInfo("ApplicationName", "storefront-mock");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static long readVersion(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select version from catalog_version")) {
            row.next();
            return row.getLong(1);
        }
    }

    /** {@code version} was read before the rows, so a concurrent change only causes one more rebuild. */
    private static SearchIndex loadIndex(Connection connection, long version) throws SQLException {
        SearchIndex newIndex = new SearchIndex(version);
        connection.setAutoCommit(false); // The driver streams rows only inside a transaction.
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet row = statement.executeQuery("""
                    select id, sku, name, category, get_current_price(products) as price_cents, featured
                    from products where published order by popularity desc, id""")) {
                while (row.next()) {
                    newIndex.addProduct(
                            row.getLong(1),
                            row.getString(2),
                            row.getString(3),
                            row.getString(4),
                            row.getLong(5),
                            row.getBoolean(6));
                }
            }
        }
        connection.setAutoCommit(true);
        return newIndex;
    }
}
