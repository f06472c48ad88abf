package dev.storefront.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalRedis;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Sql;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the launcher's commands as child processes, with the packaged service and mock. */
class RunCommandTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final int port = Ports.allocatePort();

    @TempDir
    Path directory;

    @Test
    void demoPersistsDataAndTokenAcrossSigkillAndLeavesNoProcesses() throws Exception {
        Map<String, String> firstEnvironment;
        List<ProcessHandle> orphans;
        try (ChildProcess run = startAndAwaitReady(Map.of())) {
            firstEnvironment = readEnvFile();
            assertThat(firstEnvironment)
                    .containsOnlyKeys("DATABASE_URL", "REDIS_URL", "ADMIN_TOKEN", "UPSTREAM_URL", "INVENTORY_URL");
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(getDataDirectory().resolve("env"))))
                    .isEqualTo("rw-------");
            assertThat(getStatus("/home")).isEqualTo(200);
            // Existing data directories depend on these names.
            assertThat(List.of("lock", "env", "admin-token", "postgres/password", "postgres/data/PG_VERSION"))
                    .allSatisfy(
                            name -> assertThat(getDataDirectory().resolve(name)).isNotEmptyFile());
            assertThat(getDataDirectory().resolve("admin-token")).hasContent(firstEnvironment.get("ADMIN_TOKEN"));
            assertThat(runExpectingError(Map.of())).startsWith("another make run");
            Sql.execute(firstEnvironment.get("DATABASE_URL"), "delete from products where id = 7");

            orphans = run.listProcessTree();
            assertThat(orphans)
                    .hasSizeGreaterThanOrEqualTo(5); // The launcher, Postgres, Redis, the mock and the service.
            orphans.getFirst().destroyForcibly();
            run.waitFor();
        }
        try (ChildProcess run = startAndAwaitReady(Map.of())) {
            await().atMost(TIMEOUT).until(() -> orphans.stream().noneMatch(ChildProcess::isRunning));
            assertThat(readEnvFile().get("ADMIN_TOKEN")).isEqualTo(firstEnvironment.get("ADMIN_TOKEN"));
            assertThat(getStatus("/products/7")).isEqualTo(404);
            assertThat(getStatus("/products/8")).isEqualTo(200);

            List<ProcessHandle> processes = run.listProcessTree();
            run.terminate();
            run.waitFor();
            assertThat(processes).noneMatch(ChildProcess::isRunning);
        }
    }

    @Test
    void restoresShopFromShellThatSourcedItsEnvFileAndRestartsIt() throws Exception {
        Path catalog =
                Files.writeString(directory.resolve("my catalog.csv"), "sku,name,price,stock\nMUG,Blue mug,9.00,5\n");
        Path restoredDirectory = directory.resolve("restored");
        var shell =
                new HashMap<>(Map.of("FILE", directory.resolve("running.zip").toString()));
        String firstOrder;
        try (ChildProcess _ = startAndAwaitReady(Map.of("CATALOG", catalog.toString()))) {
            assertThat(readEnvFile()).containsOnlyKeys("DATABASE_URL", "REDIS_URL", "ADMIN_TOKEN");
            shell.putAll(DataDirectory.readEnvFile(getDataDirectory()));
            firstOrder = placeOrder("first").body();
            runCommand("backup", shell, 0);
            assertThat(placeOrder("after-backup").statusCode()).isEqualTo(201);
            assertThat(runCommand("restore", shell, 1)).contains("another make run");
            runCommand("restore", withSetting(shell, "DATA_DIR", restoredDirectory), 0);
        }
        assertThat(runCommand("restore", shell, 1)).contains("already contains a database");
        assertThat(runCommand("backup", shell, 1)).contains("already exists");
        runCommand("backup", withSetting(shell, "FILE", directory.resolve("stopped.zip")), 0);

        try (ChildProcess _ = startAndAwaitReady(withSetting(shell, "DATA_DIR", restoredDirectory))) {
            Map<String, String> restored = DataDirectory.readEnvFile(restoredDirectory);
            assertThat(restored.values()).doesNotContainAnyElementsOf(shell.values());
            HttpResponse<String> retry = placeOrder("first");
            assertThat(retry.headers().firstValue("Idempotent-Replayed")).contains("true");
            assertThat(retry.body()).isEqualTo(firstOrder);
            assertThat(placeOrder("after-restore").statusCode()).isEqualTo(201);
            assertThat(Sql.queryValue(restored.get("DATABASE_URL"), "select available from stock"))
                    .contains("3");
            assertThat(getStatus("/search?q=mug")).isEqualTo(200);
        }
        try (ChildProcess _ = startAndAwaitReady(shell)) {
            assertThat(placeOrder("after-backup").headers().firstValue("Idempotent-Replayed"))
                    .contains("true");
        }
    }

    @Test
    void restartsKilledServersAndExitsWithCauseIfPostgresCannotStart() throws Exception {
        Path log = directory.resolve("run.log");
        try (ChildProcess run = start("run", Map.of("DEMO_PRODUCTS", "100"), log)) {
            run.awaitReady(TIMEOUT, () -> getStatus("/ready") == 200);
            for (String commandPattern : List.of("postgres -D", "(redis|valkey)-", "upstream-mock")) {
                ProcessHandle server = findChildProcess(run, commandPattern).orElseThrow();
                server.destroyForcibly();
                await().atMost(TIMEOUT)
                        .until(() -> findChildProcess(run, commandPattern)
                                .filter(process -> !process.equals(server))
                                .isPresent());
            }
            await().atMost(TIMEOUT)
                    .until(() -> getStatus("/products/1/stock") == 200 && getStatus("/search?q=oak") == 200);

            Files.writeString(getDataDirectory().resolve("postgres/data/postgresql.conf"), "invalid_setting = 1\n");
            List<ProcessHandle> processes = run.listProcessTree();
            findChildProcess(run, "postgres -D").orElseThrow().destroyForcibly();

            await().atMost(TIMEOUT).until(() -> !run.isAlive());
            assertThat(run.waitFor()).isEqualTo(1);
            assertThat(log).content().containsSubsequence("postgres exited again after 5 restarts", "invalid_setting");
            assertThat(processes).noneMatch(process -> ParentProcessMonitor.isRunning(process.pid()));
        }
    }

    @Test
    void restoreOfForeignFileCreatesNoDataDirectory() throws Exception {
        Path file = Files.writeString(directory.resolve("catalog.csv"), "sku,name,price\n");

        assertThat(runCommand("restore", Map.of("FILE", file.toString()), 1)).contains("not a storefront backup");
        assertThat(runCommand("backup", Map.of("FILE", file + ".zip"), 1)).contains("contains no database");
        assertThat(getDataDirectory()).doesNotExist();
    }

    @Test
    void usesExternalServersWithoutInsertingDemoRows() throws Exception {
        try (var postgres = LocalPostgres.start();
                var redis = LocalRedis.start()) {
            var settings = Map.of(
                    "DATABASE_URL", postgres.getUrl(), "REDIS_URL", redis.getUrl(), "ADMIN_TOKEN", "my-own-token-0123");
            // Without this, the URLs of two generated servers and a token are taken for a sourced env file.
            var environment = new HashMap<>(settings);
            environment.put(EnvironmentFilter.EXPLICIT_VARIABLES, "DATABASE_URL REDIS_URL ADMIN_TOKEN");
            try (ChildProcess run = startAndAwaitReady(environment)) {
                assertThat(readEnvFile()).isEqualTo(settings);
                assertThat(getDataDirectory().resolve("postgres")).doesNotExist();
                assertThat(Sql.queryValue(postgres.getUrl(), "select count(*) from products"))
                        .contains("0");
            }
        }
    }

    @Test
    void reportsOccupiedPortInOneLine() throws Exception {
        try (var occupiedSocket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(runExpectingError(Map.of())).contains("port " + port + " is already in use");
        }
    }

    @ParameterizedTest
    @CsvSource({"PORT,eighty", "PORT,70000", "DEMO_PRODUCTS,-1", "CATALOG,no-such.csv"})
    void reportsInvalidSettingInOneLine(String name, String value) throws Exception {
        assertThat(runExpectingError(Map.of(name, value))).contains(name, value, "expected");
    }

    private String runExpectingError(Map<String, String> settings) throws IOException {
        String output = runCommand("run", settings, 1);
        assertThat(output).hasLineCount(1);
        return output;
    }

    private String runCommand(String command, Map<String, String> settings, int expectedExitStatus) throws IOException {
        Path log = Files.createTempFile(directory, command, ".log");
        try (ChildProcess run = start(command, settings, log)) {
            await().atMost(TIMEOUT).until(() -> !run.isAlive());
            assertThat(run.waitFor()).as(Files.readString(log)).isEqualTo(expectedExitStatus);
        }
        return Files.readString(log);
    }

    private ChildProcess startAndAwaitReady(Map<String, String> settings) throws IOException {
        ChildProcess run = start("run", settings, Files.createTempFile(directory, "run", ".log"));
        run.awaitReady(TIMEOUT, () -> getStatus("/ready") == 200);
        return run;
    }

    /** Uses the class path, because this module's jar is built after its tests. */
    private ChildProcess start(String command, Map<String, String> settings, Path log) {
        var env = new HashMap<>(
                Map.of("PORT", "" + port, "DATA_DIR", getDataDirectory().toString()));
        Stream.of(
                        "HOST",
                        "DATABASE_URL",
                        "REDIS_URL",
                        "UPSTREAM_URL",
                        "INVENTORY_URL",
                        "ADMIN_TOKEN",
                        "CATALOG",
                        "DEMO_PRODUCTS")
                .forEach(name -> env.put(name, ""));
        env.putAll(settings);
        return ProcessSpec.of(
                        "launcher " + command,
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-Dstorefront.root=" + Project.getRoot(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Launcher.class.getName(),
                        command)
                .withEnvironment(env)
                .withLogFile(log)
                .start();
    }

    private Path getDataDirectory() {
        return directory.resolve("my data");
    }

    private Map<String, String> readEnvFile() {
        Map<String, String> variables = DataDirectory.readEnvFile(getDataDirectory());
        variables.keySet().removeIf(name -> name.startsWith("STOREFRONT_ORIGIN_"));
        return variables;
    }

    private static Map<String, String> withSetting(Map<String, String> settings, String name, Path value) {
        var result = new HashMap<>(settings);
        result.put(name, value.toString());
        return result;
    }

    private static Optional<ProcessHandle> findChildProcess(ChildProcess parent, String commandPattern) {
        return parent.listProcessTree()
                .getFirst()
                .children()
                .filter(process -> process.info().commandLine().orElse("").matches("(?s).*" + commandPattern + ".*"))
                .findFirst();
    }

    private HttpResponse<String> placeOrder(String idempotencyKey) throws IOException, InterruptedException {
        try (var client = HttpClient.newHttpClient()) {
            return client.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/orders"))
                            .version(HttpClient.Version.HTTP_1_1)
                            .header("Idempotency-Key", idempotencyKey)
                            .POST(HttpRequest.BodyPublishers.ofString("""
                                    {"items":[{"sku":"MUG","qty":1}],"email":"ada@example.com"}"""))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }

    private int getStatus(String path) {
        return HttpProbe.getStatus("http://127.0.0.1:" + port + path);
    }
}
