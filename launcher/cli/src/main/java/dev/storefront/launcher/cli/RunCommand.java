package dev.storefront.launcher.cli;

import static java.util.stream.Collectors.toMap;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalMock;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalRedis;
import dev.storefront.launcher.LocalServer;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.ShutdownHooks;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.SqlErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;

/** Child processes stop in reverse order when the JVM exits; see {@link ShutdownHooks}. */
@Command(name = "run", description = "Starts Postgres, Redis, the mock and the API, with the data in DATA_DIR.")
public final class RunCommand implements Callable<Integer> {
    private static final Duration SUPERVISION_INTERVAL = Duration.ofMillis(250);

    private final ServerSupervisor supervisor = new ServerSupervisor();
    private final Map<String, String> serviceEnvironment = new LinkedHashMap<>();
    private RunSettings settings = new RunSettings(Map.of());

    @Override
    public Integer call() {
        ParentProcessMonitor.exitWhenMakeExits();
        settings = EnvironmentFilter.readSettings();
        String url = settings.getUrl();
        Optional<Integer> requestedProductCount = settings.getDemoProductCount();
        DataDirectory dataDirectory = DataDirectory.acquire(settings.getDataDirectory());
        settings.requireFreePort();

        System.out.println("Starting the storefront");
        String databaseUrl = settings.get("DATABASE_URL")
                .orElseGet(() -> superviseServer(LocalPostgres.startPersistent(dataDirectory.getPostgresDirectory()))
                        .getUrl());
        serviceEnvironment.put("DATABASE_URL", databaseUrl);
        serviceEnvironment.put(
                "REDIS_URL",
                settings.get("REDIS_URL")
                        .orElseGet(() -> superviseServer(LocalRedis.start()).getUrl()));
        serviceEnvironment.put(
                "ADMIN_TOKEN", settings.get("ADMIN_TOKEN").orElseGet(dataDirectory::readOrCreateAdminToken));

        if (!migrate(databaseUrl, requestedProductCount) || !importCatalog()) {
            return 1;
        }
        Optional<LocalMock> mock = connectUpstream(databaseUrl, dataDirectory.getMockLogFile());
        EnvFile.writeVariables(
                dataDirectory.getEnvFile(),
                VariableOrigin.addMarkers(
                        serviceEnvironment, name -> settings.get(name).isPresent()));
        mock.ifPresent(LocalMock::awaitReady);

        ChildProcess api = createServiceSpec("serve").start();
        if (!Polling.waitUntil(Duration.ofMinutes(3), () -> {
            supervisor.restartExitedServers(api);
            return !api.isAlive() || HttpProbe.getStatus(url + "/ready") == 200;
        })) {
            throw api.createFailure("was not ready after 3 minutes");
        }
        if (api.isAlive()) {
            printReadyMessage(url, dataDirectory.getEnvFile(), mock.isPresent());
            superviseUntilExit(api);
        }
        return api.waitFor();
    }

    private LocalServer superviseServer(LocalServer server) {
        supervisor.addServer(server::getProcess, server::restart);
        return server;
    }

    private void superviseUntilExit(ChildProcess api) {
        while (api.isAlive()) {
            supervisor.restartExitedServers(api);
            LockSupport.parkNanos(SUPERVISION_INTERVAL.toNanos());
        }
        if (!ShutdownHooks.isShuttingDown()) {
            System.err.println(api.createFailure("exited").getMessage());
        }
    }

    /** Every command inherits the same settings, such as CURRENCY, without the variables that were filtered out. */
    private ProcessSpec createServiceSpec(String... arguments) {
        return Project.createScriptSpec("storefront", arguments)
                .withEnvironment(VariableOrigin.VARIABLE_NAMES.stream()
                        .collect(toMap(name -> name, name -> serviceEnvironment.getOrDefault(name, ""))));
    }

    /** Without DEMO_PRODUCTS, demo rows are inserted only into a local database that has no kind yet. */
    private boolean migrate(String databaseUrl, Optional<Integer> requestedProductCount) {
        boolean isNewLocalDatabase = settings.get("DATABASE_URL").isEmpty()
                && readDatabaseKind(databaseUrl).isEmpty();
        Optional<Integer> productCount = requestedProductCount.or(
                () -> Optional.of(Project.DEFAULT_DEMO_PRODUCT_COUNT).filter(demo -> isNewLocalDatabase));
        return runServiceCommand(
                Map.of("DEMO_PRODUCTS", productCount.map(String::valueOf).orElse("")), "migrate");
    }

    private boolean importCatalog() {
        return settings.getCatalogFile()
                .map(file -> runServiceCommand(
                        Map.of(), "import", "--once", file.toAbsolutePath().toString()))
                .orElse(true);
    }

    /** Returns true on success. The service prints its own errors. */
    private boolean runServiceCommand(Map<String, String> extraEnvironment, String... arguments) {
        try (ChildProcess child =
                createServiceSpec(arguments).withEnvironment(extraEnvironment).start()) {
            return child.waitFor() == 0;
        }
    }

    /** Starts the mock only for a demo database, and only if UPSTREAM_URL is unset. */
    private Optional<LocalMock> connectUpstream(String databaseUrl, Path logFile) {
        settings.get("UPSTREAM_URL").ifPresent(url -> serviceEnvironment.put("UPSTREAM_URL", url));
        settings.get("INVENTORY_URL").ifPresent(address -> serviceEnvironment.put("INVENTORY_URL", address));
        if (serviceEnvironment.containsKey("UPSTREAM_URL")
                || !readDatabaseKind(databaseUrl).equals(Optional.of("demo"))) {
            return Optional.empty();
        }
        var mock = new LocalMock(databaseUrl, logFile);
        supervisor.addServer(mock::getProcess, mock::restart);
        serviceEnvironment.put("UPSTREAM_URL", mock.getUrl());
        serviceEnvironment.putIfAbsent("INVENTORY_URL", mock.getInventoryAddress());
        return Optional.of(mock);
    }

    /** Returns "demo" or "shop", or empty if the database has no kind yet. */
    private static Optional<String> readDatabaseKind(String databaseUrl) {
        DatabaseUrl url = DatabaseUrl.parse(databaseUrl);
        try (var connection = url.dataSource().getConnection();
                var statement = connection.createStatement();
                var row = statement.executeQuery("select kind from shop")) {
            return row.next() ? Optional.ofNullable(row.getString(1)) : Optional.empty();
        } catch (SQLException e) {
            if (SqlErrors.isUndefinedTable(e)) {
                return Optional.empty();
            }
            throw new LauncherException("cannot read the database at " + url, e);
        }
    }

    private static void printReadyMessage(String url, Path envFile, boolean demo) {
        System.out.printf("""

                The storefront is ready at %1$s. Try:

                    curl '%1$s%2$s'

                API reference:   %1$s/docs
                Servers, token:  %3$s
                Ctrl-C stops everything and keeps the data.
                """, url, demo ? "/products/1" : "/products?limit=3", envFile);
    }
}
