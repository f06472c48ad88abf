package dev.storefront.lab.orders;

import dev.storefront.lab.target.RunningTarget;
import dev.storefront.lab.target.Target;
import dev.storefront.launcher.Directories;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalRedis;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import dev.storefront.launcher.Sql;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** A temporary shop with practically unlimited stock, durable commits and no upstream. */
final class OrderTestEnvironment implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Path directory = Directories.createTemporaryDirectory("orders");
    private final LocalPostgres postgres;
    private final LocalRedis redis;

    OrderTestEnvironment() {
        closers.push(() -> Directories.deleteRecursively(directory));
        ShutdownHooks.register(this);
        try {
            postgres = LocalPostgres.start(Map.of("fsync", "on", "synchronous_commit", "on", "full_page_writes", "on"));
            closers.push(postgres::close);
            redis = LocalRedis.start();
            closers.push(redis::close);
            Project.createScriptSpec("storefront", "migrate")
                    .withEnvironment(Map.of(
                            "DATABASE_URL",
                            postgres.getUrl(),
                            "DEMO_PRODUCTS",
                            Integer.toString(Project.DEFAULT_DEMO_PRODUCT_COUNT)))
                    .withLogFile(resolveFile("migrate.log"))
                    .run();
            Sql.execute(postgres.getUrl(), "update stock set available = 1000000000");
            Sql.execute(postgres.getUrl(), "vacuum analyze");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    RunningTarget startService(Map<String, String> extraSettings) {
        var settings = new HashMap<>(Map.of(
                "DATABASE_URL", postgres.getUrl(),
                "REDIS_URL", redis.getUrl(),
                "UPSTREAM_URL", "",
                "INVENTORY_URL", "",
                "ORDER_HOLD", ""));
        settings.putAll(extraSettings);
        RunningTarget service = Target.findByName("java").start(settings, resolveFile("service.log"));
        closers.push(service::close);
        return service;
    }

    String getDatabaseUrl() {
        return postgres.getUrl();
    }

    double queryNumber(String sql) {
        return Double.parseDouble(Sql.queryValue(postgres.getUrl(), sql)
                .orElseThrow(() -> new LauncherException("no value from the query: " + sql)));
    }

    Path resolveFile(String name) {
        return directory.resolve(name);
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
        ShutdownHooks.unregister(this);
    }
}
