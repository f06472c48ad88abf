package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.storefront.api.cli.StorefrontCommand;
import dev.storefront.api.lifecycle.warmup.WarmUpServer;
import dev.storefront.api.settings.StartupException;
import dev.storefront.launcher.TestServers;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartupTest {
    private static TestShop shop;

    @BeforeAll
    static void createShop() {
        shop = TestShop.empty();
    }

    @AfterAll
    static void closeShop() throws Exception {
        shop.close();
    }

    /** Also pins the name of each variable: a renamed one would be ignored, and the service would start. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HOST            | [::x
            PORT            | 80a
            PORT            | 65536
            DATABASE_URL    | ''
            DATABASE_URL    | mysql://user:secret@host/db
            DB_POOL_SIZE    | 0
            REDIS_URL       | ''
            REDIS_URL       | http://:secret@host
            REDIS_CA_FILE   | missing.pem
            UPSTREAM_URL    | user:secret@host:1
            UPSTREAM_URL    | http://localhost:99999
            INVENTORY_URL   | http://localhost:1
            CURRENCY        | pounds
            TAX_RATES       | UK=20,DE
            TAX_RATES       | UK=20,UK=5
            DEFAULT_REGION  | FR
            TIME_ZONE       | London
            ORDER_HOLD      | 90
            TRUSTED_PROXIES | proxy.example
            UNPAID_UNIT_LIMIT | -1
            CORS_ORIGINS    | *
            CORS_ORIGINS    | https://shop.example/
            ADMIN_TOKEN     | secreté
            SAME_WORK       | maybe
            FAST_PATH       | maybe
            CACHE_MIB       | -1
            EVENT_LOOPS     | 0
            MAX_IN_FLIGHT   | 0
            WARM_UP_SECONDS | 601
            DRAIN_SECONDS   | 1s
            """)
    void reportsInvalidSettingInOneLineWithoutSecrets(String variable, String value) {
        assertThat(explainStartupFailure(shop, variable, value))
                .startsWith(variable)
                .doesNotContain("\n", "secret");
    }

    @Test
    void doesNotResolvePlaceholdersInVariables() {
        try (TestInstance api = shop.start("ADMIN_TOKEN", "a${PORT}\\${b:c}")) {
            assertThat(api.get("/admin/metrics", "Authorization", "Bearer a${PORT}\\${b:c}")
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void reportsPortInUse() {
        String port = Integer.toString(TestShop.sharedDemo().port());
        StringWriter log = new StringWriter();
        Map<String, String> variables =
                Map.of("PORT", port, "DATABASE_URL", shop.databaseUrl(), "REDIS_URL", TestServers.redisUrl());

        assertThat(StorefrontCommand.createCommandLine(variables)
                        .setErr(new PrintWriter(log))
                        .execute("serve"))
                .isEqualTo(1);
        assertThat(log.toString()).hasLineCount(1).contains("127.0.0.1:" + port, "set PORT");
    }

    @Test
    void printsStackTraceOfUnexpectedStartupFailure() {
        StringWriter log = new StringWriter();
        Map<String, String> variables = Map.of("SPRING_CONFIG_IMPORT", "classpath:missing.properties");

        assertThat(StorefrontCommand.createCommandLine(variables)
                        .setErr(new PrintWriter(log))
                        .execute("serve"))
                .isEqualTo(1);
        assertThat(log.toString()).contains("missing.properties", "\tat ");
    }

    @Test
    void rejectsOtherSchemaVersionAndNamesRemedy() throws Exception {
        try (TestShop newer = TestShop.empty()) {
            assertThat(explainStartupFailure(newer, "DATABASE_URL", TestServers.newDatabaseUrl()))
                    .contains("bin/storefront migrate");

            newer.executeSql("update flyway_schema_history set version = '999' where version = '1'");
            assertThat(explainStartupFailure(newer)).contains("newer Storefront");
        }
    }

    @Test
    void acceptsAnyCurrencyForDemo() throws Exception {
        try (TestShop demo = TestShop.demo(1)) {
            demo.start("CURRENCY", "EUR").close();
            assertThat(demo.start().get("/ready").status()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, true"})
    void completesEveryWarmUpRequestWithoutSideEffects(String fastPath, String sameWork) throws Exception {
        try (TestShop demo = TestShop.demo(10)) {
            TestInstance api = demo.start("WARM_UP_SECONDS", "1", "FAST_PATH", fastPath, "SAME_WORK", sameWork);
            try (WarmUpServer server = new WarmUpServer(api.context())) {
                assertThat(server.createClient()
                                .sendRequests(400, Duration.ofMinutes(1))
                                .block())
                        .isGreaterThanOrEqualTo(400);
            }

            String metrics = api.scrapeMetrics();
            assertThat(metrics.lines().filter(line -> line.startsWith("http_server_requests_seconds_count")))
                    .isNotEmpty()
                    .allMatch(line -> line.contains("/ready"));
            assertThat(metrics.lines().filter(line -> line.matches("(cache_reads|cache_local|upstream_calls).*")))
                    .isNotEmpty()
                    .allMatch(line -> line.matches(".* 0(\\.0)?"));
            assertThat(URI.create(demo.mock().url() + "/stats").toURL().openStream())
                    .hasContent("{\"search\":0,\"tax\":0,\"inventory\":0}");
        }
    }

    private static String explainStartupFailure(TestShop shop, String... settings) {
        Throwable error = catchThrowable(() -> shop.start(settings));
        assertThat(error).as("startup failure").isNotNull();
        return StartupException.findExplanation(error).orElseThrow(() -> new AssertionError(error));
    }
}
