package dev.storefront.lab.shop;

import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.Directories;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Secrets;
import dev.storefront.launcher.ShutdownHooks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A shop in a temporary DATA_DIR, operated through the same scripts as the Makefile's commands. */
final class TemporaryShop implements AutoCloseable {
    /** The user's values would direct a command to a real shop's servers, or change what is measured. */
    private static final List<String> UNSET_VARIABLES = List.of(
            "DATABASE_URL",
            "REDIS_URL",
            "UPSTREAM_URL",
            "INVENTORY_URL",
            "CATALOG",
            "CATALOG_COLUMNS",
            "CURRENCY",
            "TAX_RATES",
            "DEFAULT_REGION",
            "PRICES_INCLUDE_TAX",
            "ORDER_HOLD");

    private final Path directory = Directories.createTemporaryDirectory("shop");
    private final int port = Ports.allocatePort();
    private final ShopClient client = new ShopClient("http://" + Ports.LOOPBACK + ":" + port, Secrets.generateSecret());
    private @Nullable ChildProcess launcher;

    TemporaryShop() {
        ShutdownHooks.register(this);
    }

    ShopClient getClient() {
        return client;
    }

    Path resolveFile(String name) {
        return directory.resolve(name);
    }

    void startServers() {
        launcher = configureCommand(Project.createScriptSpec("launcher", "run")).start();
        launcher.awaitReady(Duration.ofMinutes(5), () -> HttpProbe.getStatus(client.url() + "/ready") == 200);
    }

    void stopServers() {
        if (launcher != null) {
            launcher.close();
        }
    }

    /** Returns the command's output. */
    String importFile(Path file) {
        String script = ". \"$DATA_DIR/env\" && export DATABASE_URL && exec bin/storefront import \"$1\"";
        return configureCommand(ProcessSpec.of("storefront import", "sh", "-c", script, "sh", file.toString()))
                .withDirectory(Project.getRoot())
                .withEnvironment(Project.JAVA_HOME_ENVIRONMENT)
                .readOutput();
    }

    void writeBackup() {
        configureCommand(Project.createScriptSpec("launcher", "backup")).run();
    }

    void restoreBackup() {
        configureCommand(Project.createScriptSpec("launcher", "restore"))
                .withEnvironment(Map.of("DATA_DIR", resolveFile("restored").toString()))
                .run();
    }

    /** Returns the running service's peak resident memory, or NaN on a host without /proc. */
    double readPeakMib() {
        return Objects.requireNonNull(launcher).listProcessTree().stream()
                .filter(process -> process.info().commandLine().orElse("").contains("storefront-api.jar"))
                .map(process ->
                        ProcFiles.SYSTEM.readFields(process.pid() + "/status").get("VmHWM"))
                .filter(Objects::nonNull)
                .mapToDouble(size -> Long.parseLong(size.replace(" kB", "")) / 1024.0)
                .max()
                .orElse(Double.NaN);
    }

    private ProcessSpec configureCommand(ProcessSpec command) {
        var variables = new HashMap<>(Map.of(
                "DATA_DIR",
                resolveFile("data").toString(),
                "FILE",
                resolveFile("backup.zip").toString(),
                "HOST",
                Ports.LOOPBACK,
                "PORT",
                Integer.toString(port),
                "ADMIN_TOKEN",
                client.adminToken(),
                "DEMO_PRODUCTS",
                "0",
                "SVC_MEM",
                "512m",
                // Admits a 500-line order, and unlike 0 still runs the limit's check.
                "UNPAID_UNIT_LIMIT",
                "1000"));
        UNSET_VARIABLES.forEach(name -> variables.put(name, ""));
        return command.withEnvironment(variables).withLogFile(resolveFile("commands.log"));
    }

    @Override
    public synchronized void close() {
        stopServers();
        Directories.deleteRecursively(directory);
        ShutdownHooks.unregister(this);
    }
}
