package dev.storefront.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * One Postgres and one Redis for all tests in a JVM, each started on first use: in containers if Docker is available,
 * otherwise (or with TEST_SERVERS=local) as local processes. POSTGRES_BIN selects an installed Postgres in either case.
 */
public final class TestServers {
    private static final AtomicInteger DATABASE_COUNT = new AtomicInteger();
    private static final boolean USE_CONTAINERS = !"local".equals(System.getenv("TEST_SERVERS"))
            && isDockerConfigured()
            && DockerClientFactory.instance().isDockerAvailable();

    private static @Nullable String postgresUrl;
    private static @Nullable String redisUrl;

    private TestServers() {}

    /** Creates an empty database and returns its postgres:// URL, with superuser credentials. */
    public static synchronized String newDatabaseUrl() {
        if (postgresUrl == null) {
            boolean useContainer = USE_CONTAINERS
                    && LocalPostgres.findInstallation(System.getenv()).isEmpty();
            postgresUrl = useContainer
                    ? startPostgresContainer()
                    : LocalPostgres.start().getUrl("");
        }
        String name = "test_" + DATABASE_COUNT.incrementAndGet();
        Sql.execute(postgresUrl + "postgres", "create database " + name);
        return postgresUrl + name;
    }

    /** Returns the redis:// URL of the shared Redis, with its password. */
    public static synchronized String redisUrl() {
        if (redisUrl == null) {
            redisUrl =
                    USE_CONTAINERS ? startRedisContainer() : LocalRedis.start().getUrl();
        }
        return redisUrl;
    }

    /** Avoids Testcontainers' slow, verbose discovery on machines without Docker. */
    private static boolean isDockerConfigured() {
        Path home = Path.of(System.getProperty("user.home"));
        return System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                                home.resolve(".docker/run/docker.sock"),
                                home.resolve(".docker/desktop/docker.sock"),
                                home.resolve(".testcontainers.properties"))
                        .anyMatch(Files::exists);
    }

    private static String startPostgresContainer() {
        String password = Secrets.generateSecret();
        GenericContainer<?> container = new GenericContainer<>("postgres:17")
                .withEnv("POSTGRES_USER", "storefront")
                .withEnv("POSTGRES_PASSWORD", password)
                .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale=C.UTF-8")
                .withCommand(
                        "postgres -c fsync=off -c max_connections=300 -c shared_preload_libraries=pg_stat_statements")
                // The image starts the server twice, the first time only to initialize it.
                .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2));
        return "postgres://storefront:" + password + "@" + startContainer(container, 5432) + "/";
    }

    private static String startRedisContainer() {
        String password = Secrets.generateSecret();
        GenericContainer<?> container =
                new GenericContainer<>("redis:8.12").withCommand("redis-server", "--requirepass", password);
        return "redis://:" + password + "@" + startContainer(container, 6379);
    }

    private static String startContainer(GenericContainer<?> container, int port) {
        container.addExposedPort(port);
        container.start();
        ShutdownHooks.register(container);
        return container.getHost() + ":" + container.getMappedPort(port);
    }
}
