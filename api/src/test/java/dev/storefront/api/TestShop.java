package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.TestServers;
import dev.storefront.mock.UpstreamMock;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.schema.SchemaMigrator;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.awaitility.Awaitility;
import org.flywaydb.core.Flyway;

/** A dedicated database and any number of service instances on it. Closing it stops them and drops it. */
public final class TestShop implements AutoCloseable {
    public static final String ADMIN_TOKEN = "token-for-tests";

    private static final Map<Boolean, TestInstance> DEMO_INSTANCE_BY_FAST_PATH = new HashMap<>();
    private static TestShop demoShop;

    static {
        Awaitility.setDefaultTimeout(TestInstance.TIMEOUT);
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
        Awaitility.pollInSameThread();
    }

    private final String databaseUrl;
    private final Map<String, String> settings = new HashMap<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private UpstreamMock mock;

    private TestShop(String databaseUrl, int demoProducts) {
        this.databaseUrl = databaseUrl;
        SchemaMigrator.migrate(DatabaseUrl.parse(databaseUrl), OptionalInt.of(demoProducts));
        settings.put("PORT", "0");
        settings.put("DATABASE_URL", databaseUrl);
        settings.put("REDIS_URL", TestServers.redisUrl());
        settings.put("ADMIN_TOKEN", ADMIN_TOKEN);
        settings.put("WARM_UP_SECONDS", "0");
        settings.put("DRAIN_SECONDS", "0");
        // All instances together must stay below Postgres's default max_connections of 100.
        settings.put("DB_POOL_SIZE", "4");
        settings.put("EVENT_LOOPS", "2");
    }

    /** A real shop with no products and no upstream. */
    public static TestShop empty() {
        return new TestShop(TestServers.newDatabaseUrl(), 0);
    }

    /** The demo catalog and a mock upstream that adds no delay. */
    public static TestShop demo(int products) {
        TestShop shop = new TestShop(TestServers.newDatabaseUrl(), products);
        shop.mock = UpstreamMock.start(Map.of(
                "PORT", "0", "GRPC_PORT", "0", "DATABASE_URL", shop.databaseUrl, "LATENCY_MS", "0", "JITTER_MS", "0"));
        shop.resources.push(shop.mock);
        shop.settings.put("UPSTREAM_URL", shop.mock.url());
        shop.settings.put("INVENTORY_URL", shop.mock.inventoryAddress());
        return shop;
    }

    /** A real shop that is restored from a data-only {@code dump} of {@code schemaVersion}, and then migrated. */
    public static TestShop upgradedFrom(String schemaVersion, String dump) {
        String databaseUrl = TestServers.newDatabaseUrl();
        Flyway.configure()
                .dataSource(DatabaseUrl.parse(databaseUrl).dataSource())
                .target(schemaVersion)
                .load()
                .migrate();
        executeSql(databaseUrl, "truncate shop, flyway_schema_history;" + dump);
        return new TestShop(databaseUrl, 0);
    }

    /** An instance on the full demo catalog, for tests that change nothing. Both modes share one database. */
    public static synchronized TestInstance sharedDemo(boolean fastPath) {
        if (demoShop == null) {
            demoShop = demo(10_000);
        }
        TestInstance instance = DEMO_INSTANCE_BY_FAST_PATH.get(fastPath);
        if (instance == null) {
            instance = demoShop.withFastPath(fastPath).startInstance();
            DEMO_INSTANCE_BY_FAST_PATH.put(fastPath, instance);
            loadRequestClasses(instance);
        }
        return instance;
    }

    public static TestInstance sharedDemo() {
        return sharedDemo(true);
    }

    /** On a busy machine, class loading can make the JVM's first call to each backend exceed its 1.5 s deadline. */
    private static void loadRequestClasses(TestInstance demo) {
        // SKU-000050 has no stock, so the order reaches Postgres and stores nothing.
        String order = "{\"items\":[{\"sku\":\"SKU-000050\",\"qty\":1}],\"email\":\"ada@example.com\"}";
        String warehouseOrder = "{\"items\":[{\"item_id\":\"a\",\"sku\":\"NONE\",\"quantity\":1}]}";
        Awaitility.await()
                .untilAsserted(() -> assertThat(List.of(
                                demo.get("/home"),
                                demo.get("/products/1"),
                                demo.post("/orders", order, "Idempotency-Key", "class-loading"),
                                demo.post("/v1/processorder", warehouseOrder)))
                        .noneMatch(response ->
                                response.status() >= 503 || response.body().contains("TIMED_OUT")));
    }

    /** Sets {@code FAST_PATH} for the instances that start afterwards. */
    public TestShop withFastPath(boolean fastPath) {
        settings.put("FAST_PATH", Boolean.toString(fastPath));
        return this;
    }

    /** Starts an instance, with {@code overrides} as NAME, value pairs, and waits until it is ready. */
    public TestInstance start(String... overrides) {
        sharedDemo(); // Calls loadRequestClasses once for the JVM.
        return startInstance(overrides);
    }

    private TestInstance startInstance(String... overrides) {
        Map<String, String> instanceSettings = new HashMap<>(settings);
        for (int i = 0; i < overrides.length; i += 2) {
            instanceSettings.put(overrides[i], overrides[i + 1]);
        }
        TestInstance instance = new TestInstance(instanceSettings);
        resources.push(instance);
        return instance;
    }

    public String databaseUrl() {
        return databaseUrl;
    }

    public UpstreamMock mock() {
        return mock;
    }

    public Connection connect() throws SQLException {
        return DatabaseUrl.parse(databaseUrl).dataSource().getConnection();
    }

    /** Executes {@code sql} and returns the first column of its first row, or null. */
    public String executeSql(String sql) {
        return executeSql(databaseUrl, sql);
    }

    private static String executeSql(String databaseUrl, String sql) {
        try (Connection connection = DatabaseUrl.parse(databaseUrl).dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return null;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getString(1) : null;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
        // Deleting every database when the JVM exits can exceed Surefire's 30 s exit timeout.
        String databaseName = URI.create(databaseUrl).getPath().substring(1);
        executeSql(
                URI.create(databaseUrl).resolve("postgres").toString(),
                "drop database " + databaseName + " with (force)");
    }
}
