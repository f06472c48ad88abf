package dev.storefront.lab.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.storefront.lab.stack.LocalStack;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalRedis;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Sql;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * The service against servers configured as by a hosting provider: TLS, passwords with reserved characters, failover.
 */
class ManagedServersTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);
    private static final String PASSWORD = "p@ss:w/rd+#%?";
    private static final String ENCODED_PASSWORD = "p%40ss%3Aw%2Frd+%23%25%3F";

    private final AtomicInteger nextProductId = new AtomicInteger(1);

    @TempDir
    Path directory;

    @Test
    void supportsTlsAndEncodedPasswordsAndRejectsUntrustedCertificate() throws Exception {
        var trusted = SelfSignedCertificate.generate(directory, "trusted");
        var untrusted = SelfSignedCertificate.generate(directory, "untrusted");
        try (var postgres = LocalPostgres.start();
                var redis = LocalRedis.start("user shop on >" + PASSWORD + " ~* +@all");
                var tlsProxy = new FaultInjectingProxy(redis.getPort())) {
            Sql.execute(postgres.getUrl(), "create role shop login password '" + PASSWORD + "'");
            Sql.execute(postgres.getUrl(), "create database shop owner shop");
            trusted.installIn(postgres);
            tlsProxy.listen(trusted.createServerSocketFactory());
            String login = "://shop:" + ENCODED_PASSWORD + "@127.0.0.1:";
            String database = "postgres" + login + postgres.getPort() + "/shop?sslmode=verify-full&sslrootcert=";

            assertThatThrownBy(() -> migrate(database + untrusted.certificate()))
                    .hasMessageContaining("SSL")
                    .hasMessageNotContainingAny(PASSWORD, ENCODED_PASSWORD);
            migrate(database + trusted.certificate());
            try (ServiceInstance api = startInstance(Map.of(
                    "DATABASE_URL", database + trusted.certificate(),
                    "REDIS_URL", "rediss" + login + tlsProxy.getPort(),
                    "REDIS_CA_FILE", trusted.certificate().toString()))) {
                requestProductsUntilCached(redis, api);

                tlsProxy.close();
                tlsProxy.listen(untrusted.createServerSocketFactory());
                await().during(Duration.ofMillis(1500)).atMost(TIMEOUT).until(() -> !cachesNextProduct(redis, api));

                untrusted.installIn(postgres);
                await().during(Duration.ofMillis(1500))
                        .atMost(TIMEOUT)
                        .until(() -> HttpProbe.getStatus(api.getUrl() + "/products/999") == 503);
                assertThat(api.readNewLogLines())
                        .isNotEmpty()
                        .noneMatch(line -> line.contains("p@ss") || line.contains("p%40ss"));
                api.getProcess().kill();
            }
        }
    }

    @Test
    void usesHttpsUpstreamOnlyWithTrustedCertificateAndMatchingHostName() throws Exception {
        var trusted = SelfSignedCertificate.generate(directory, "trusted");
        try (var stack = LocalStack.start(100);
                var tlsProxy = new FaultInjectingProxy(
                        URI.create(stack.getServiceEnvironment().get("UPSTREAM_URL"))
                                .getPort())) {
            tlsProxy.listen(trusted.createServerSocketFactory());
            Map<String, String> settings = new HashMap<>(stack.getServiceEnvironment());
            settings.put("WARM_UP_SECONDS", "0");
            settings.put("JAVA_OPTS", trusted.getTrustStoreOptions());

            settings.put("UPSTREAM_URL", "https://localhost:" + tlsProxy.getPort());
            try (ServiceInstance api = startInstance(settings)) {
                awaitSearchStatus(api, 502);
                assertThat(api.readNewLogLines()).anyMatch(line -> line.matches(".*SSLHandshake.*localhost.*"));
                api.getProcess().kill();
            }
            settings.put("UPSTREAM_URL", "https://127.0.0.1:" + tlsProxy.getPort());
            try (ServiceInstance api = startInstance(settings)) {
                awaitSearchStatus(api, 200);
                tlsProxy.close();
                tlsProxy.listen(
                        SelfSignedCertificate.generate(directory, "untrusted").createServerSocketFactory());
                awaitSearchStatus(api, 502);
                api.getProcess().kill();
            }
        }
    }

    private static void awaitSearchStatus(ServiceInstance api, int status) {
        await().during(Duration.ofMillis(300))
                .atMost(TIMEOUT)
                .until(() -> HttpProbe.getStatus(api.getUrl() + "/search?q=oak") == status);
    }

    @Test
    void usesNewMasterAfterSentinelFailoverWithoutFailedRequests() {
        try (var postgres = LocalPostgres.start();
                var master = LocalRedis.start("repl-diskless-sync-delay 0");
                var replica = master.startReplica()) {
            migrate(postgres.getUrl());
            await().atMost(TIMEOUT).until(() -> readReplicationInfo(replica).contains("master_link_status:up"));
            try (var sentinel = master.startSentinel("shop");
                    ServiceInstance api = startInstance(Map.of(
                            "DATABASE_URL",
                            postgres.getUrl(),
                            "REDIS_URL",
                            "redis-sentinel://" + master.getPassword() + "@127.0.0.1:" + sentinel.getPort()
                                    + "#shop"))) {
                requestProductsUntilCached(master, api);

                master.getProcess().kill();

                requestProductsUntilCached(replica, api);
                assertThat(readReplicationInfo(replica)).contains("role:master");
                api.getProcess().kill();
            }
        }
    }

    private void requestProductsUntilCached(LocalRedis redis, ServiceInstance api) {
        // Sentinel disconnects every client of the replica that it promotes, including this test's.
        await().atMost(TIMEOUT)
                .ignoreException(JedisConnectionException.class)
                .until(() -> cachesNextProduct(redis, api));
    }

    /** Requests two new products: the cache write for the first is asynchronous, but precedes the second's read. */
    private boolean cachesNextProduct(LocalRedis redis, ServiceInstance api) {
        int id = nextProductId.getAndAdd(2);
        assertThat(HttpProbe.getStatus(api.getUrl() + "/products/" + id)).isEqualTo(200);
        assertThat(HttpProbe.getStatus(api.getUrl() + "/products/" + (id + 1))).isEqualTo(200);
        try (Jedis client = redis.connect()) {
            return !client.keys("*:product:" + id).isEmpty();
        }
    }

    private static String readReplicationInfo(LocalRedis redis) {
        try (Jedis client = redis.connect()) {
            return client.info("replication");
        }
    }

    private ServiceInstance startInstance(Map<String, String> settings) {
        return new ServiceInstance("java-same-work", settings, directory.resolve("api.log"));
    }

    private static void migrate(String databaseUrl) {
        Project.createScriptSpec("storefront", "migrate")
                .withEnvironment(Map.of("DATABASE_URL", databaseUrl, "DEMO_PRODUCTS", "1000"))
                .readOutput();
    }
}
