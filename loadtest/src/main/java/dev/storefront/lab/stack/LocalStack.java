package dev.storefront.lab.stack;

import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LocalMock;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalRedis;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** A temporary Postgres with the demo catalog, a Redis and the mock upstream. It never uses DATA_DIR. */
public final class LocalStack implements AutoCloseable {

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Path directory = Directories.createTemporaryDirectory("stack");
    private final LocalPostgres postgres;
    private final LocalRedis redis;
    private final LocalMock mock;

    private LocalStack(int demoProductCount) {
        closers.push(() -> Directories.deleteRecursively(directory));
        ShutdownHooks.register(this);
        try {
            postgres = LocalPostgres.start();
            closers.push(postgres::close);
            redis = LocalRedis.start();
            closers.push(redis::close);
            Project.createScriptSpec("storefront", "migrate")
                    .withEnvironment(Map.of(
                            "DATABASE_URL", postgres.getUrl(), "DEMO_PRODUCTS", Integer.toString(demoProductCount)))
                    .withLogFile(getLogFile("migrate"))
                    .run();
            mock = new LocalMock(postgres.getUrl(), getLogFile("mock"));
            closers.push(mock::close);
            mock.awaitReady();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static LocalStack start() {
        return start(Project.DEFAULT_DEMO_PRODUCT_COUNT);
    }

    public static LocalStack start(int demoProductCount) {
        return new LocalStack(demoProductCount);
    }

    /** The server has pg_stat_statements loaded, ready for {@code create extension}. */
    public LocalPostgres getPostgres() {
        return postgres;
    }

    public LocalRedis getRedis() {
        return redis;
    }

    public LocalMock getMock() {
        return mock;
    }

    /** Returns the environment variables that connect a target to this stack. */
    public Map<String, String> getServiceEnvironment() {
        return Map.of(
                "DATABASE_URL", postgres.getUrl(),
                "REDIS_URL", redis.getUrl(),
                "UPSTREAM_URL", mock.getUrl(),
                "INVENTORY_URL", mock.getInventoryAddress());
    }

    /** Returns a log file path that is deleted with the stack. */
    public Path getLogFile(String name) {
        return directory.resolve(name + ".log");
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
        ShutdownHooks.unregister(this);
    }
}
