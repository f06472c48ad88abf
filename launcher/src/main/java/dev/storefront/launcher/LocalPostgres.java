package dev.storefront.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Postgres with a UTF-8 database named storefront and a generated password.
 *
 * <p>A temporary server uses the installation in POSTGRES_BIN if that variable is set. A persistent server always uses
 * the bundled Postgres 17, because a data directory is specific to one major version.
 */
public final class LocalPostgres extends LocalServer {
    private static final String DATA_DIRECTORY = "data";
    private static final String PASSWORD_FILE = "password";
    private static final Map<String, String> TEMPORARY_SERVER_SETTINGS = Map.of(
            "fsync", "off",
            "synchronous_commit", "off",
            "full_page_writes", "off",
            "max_connections", "300",
            "shared_preload_libraries", "pg_stat_statements");

    private final Map<String, String> settings = new HashMap<>();
    private final Path dataDirectory;
    private final String password;
    private final boolean persistent;
    private final Path binDirectory;

    private LocalPostgres(Path binDirectory, Path directory, boolean persistent, Map<String, String> extraSettings) {
        super(directory, persistent);
        this.binDirectory = binDirectory;
        dataDirectory = directory.resolve(DATA_DIRECTORY);
        password = Secrets.readOrCreateSecret(directory.resolve(PASSWORD_FILE));
        this.persistent = persistent;
        settings.putAll(persistent ? Map.of("fsync", "on", "synchronous_commit", "on") : TEMPORARY_SERVER_SETTINGS);
        settings.putAll(
                Map.of("listen_addresses", Ports.LOOPBACK, "port", "" + getPort(), "unix_socket_directories", ""));
        settings.putAll(extraSettings);
    }

    /** Starts a temporary server: not durable, with pg_stat_statements loaded, and deleted on close. */
    public static LocalPostgres start() {
        return start(Map.of());
    }

    /** Starts a temporary server with additional postgresql.conf settings. */
    public static LocalPostgres start(Map<String, String> settings) {
        Path binDirectory = findInstallation(System.getenv()).orElseGet(BinaryExtractor::extractPostgres);
        return new LocalPostgres(binDirectory, Directories.createTemporaryDirectory("postgres"), false, settings)
                .startServer();
    }

    /** Starts a durable server in {@code directory}. The caller must have exclusive use of that directory. */
    public static LocalPostgres startPersistent(Path directory) {
        return new LocalPostgres(
                        BinaryExtractor.extractPostgres(),
                        Directories.createPrivateDirectory(directory),
                        true,
                        Map.of())
                .startServer();
    }

    public static boolean containsCluster(Path directory) {
        return Files.exists(directory.resolve(DATA_DIRECTORY));
    }

    /** Moves a stopped cluster. The data moves last and atomically, so {@code target} never has a partial cluster. */
    public static void moveCluster(Path source, Path target) {
        try {
            Directories.createPrivateDirectory(target);
            for (String name : List.of(PASSWORD_FILE, DATA_DIRECTORY)) {
                Files.move(source.resolve(name), target.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new LauncherException("cannot create " + target, e);
        }
    }

    /** Returns true if {@code url} was the URL of a server in {@code directory}, on any port. */
    public static boolean isUrlOfCluster(Path directory, String url) {
        Path passwordFile = directory.resolve(PASSWORD_FILE);
        return Files.exists(passwordFile) && url.startsWith(formatUrlPrefix(Secrets.readOrCreateSecret(passwordFile)));
    }

    private static String formatUrlPrefix(String password) {
        return "postgres://storefront:" + password + "@" + Ports.LOOPBACK + ":";
    }

    /** Returns the directory in POSTGRES_BIN, or empty if that variable is unset or empty. */
    static Optional<Path> findInstallation(Map<String, String> environment) {
        String value = environment.getOrDefault("POSTGRES_BIN", "");
        if (value.isEmpty()) {
            return Optional.empty();
        }
        Path binDirectory = Path.of(value).toAbsolutePath();
        if (!Files.isExecutable(binDirectory.resolve("initdb"))
                || !Files.isExecutable(binDirectory.resolve("postgres"))) {
            throw new LauncherException(
                    "POSTGRES_BIN is \"" + value + "\"; expected a directory that contains initdb and postgres");
        }
        return Optional.of(binDirectory);
    }

    /** Disables TLS, which saves each client a round trip and loading its TLS library. */
    @Override
    public String getUrl() {
        return getUrl("storefront") + "?sslmode=disable";
    }

    public String getUrl(String database) {
        return formatUrlPrefix(password) + getPort() + "/" + database;
    }

    /** Opens a superuser connection to the storefront database. */
    public Connection connect() throws SQLException {
        return Sql.connect(getUrl());
    }

    /** Writes a file that the server can read, such as a TLS key. {@code name} is relative to the data directory. */
    public void addFile(String name, String text) {
        Secrets.writePrivateFile(dataDirectory.resolve(name), text);
        PostgresUser.changeOwner(dataDirectory.resolve(name));
    }

    private LocalPostgres startServer() {
        initializeAndStart(() -> {
            if (Files.isDirectory(dataDirectory)) {
                stopOrphanedServer();
                PostgresUser.changeOwner(dataDirectory);
            } else {
                initializeCluster();
            }
        });
        if (Sql.queryValue(getUrl("postgres"), "select 1 from pg_database where datname = 'storefront'")
                .isEmpty()) {
            Sql.execute(getUrl("postgres"), "create database storefront");
        }
        return this;
    }

    /** Runs initdb in a staging directory and renames it, so that a kill cannot leave a partial cluster. */
    private void initializeCluster() {
        Path stagingDirectory = directory.resolve("staging");
        Directories.deleteRecursively(stagingDirectory);
        PostgresUser.changeOwner(Directories.createPrivateDirectory(stagingDirectory));
        var arguments = new ArrayList<>(List.of(
                "--pgdata=" + stagingDirectory,
                "--username=storefront",
                "--pwfile=" + directory.resolve(PASSWORD_FILE),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=" + (Platform.IS_MACOS ? "en_US.UTF-8" : "C.UTF-8")));
        if (!persistent) {
            arguments.add("--no-sync");
        }
        createProgramSpec("initdb", arguments).run();
        try {
            Files.move(stagingDirectory, dataDirectory, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new LauncherException("cannot create " + dataDirectory, e);
        }
    }

    /** After SIGKILL, the previous server may still be stopping, or its process id may have been reused. */
    private void stopOrphanedServer() {
        Path pidFile = dataDirectory.resolve("postmaster.pid");
        try {
            if (Files.notExists(pidFile)) {
                return;
            }
            List<ProcessHandle> orphans = Files.readString(pidFile)
                    .lines()
                    .limit(1)
                    .filter(line -> line.matches("[0-9]{1,10}"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                    .filter(this::usesDataDirectory)
                    .toList();
            ChildProcess.sendSignal("INT", orphans);
            if (!Polling.waitUntil(Duration.ofMinutes(1), () -> orphans.stream().noneMatch(this::usesDataDirectory))) {
                throw new LauncherException("the previous Postgres on " + dataDirectory + " did not stop within 60 s");
            }
            Files.deleteIfExists(pidFile);
        } catch (IOException e) {
            if (Files.exists(pidFile)) {
                throw new LauncherException("cannot delete " + pidFile, e);
            }
        }
    }

    private boolean usesDataDirectory(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("postgres -D " + dataDirectory + " ");
    }

    @Override
    ProcessSpec createProcessSpec() {
        var arguments = new ArrayList<>(List.of("-D", dataDirectory.toString()));
        settings.forEach((name, value) -> arguments.addAll(List.of("-c", name + "=" + value)));
        return createProgramSpec("postgres", arguments)
                .withStopSignal("INT"); // SIGTERM would wait for every client to disconnect.
    }

    private ProcessSpec createProgramSpec(String name, List<String> arguments) {
        var command = new ArrayList<>(PostgresUser.getCommandPrefix());
        command.add(binDirectory.resolve(name).toString());
        command.addAll(arguments);
        return ProcessSpec.of(name, command)
                .withEnvironment(Map.of("LC_ALL", "C"))
                .withDirectory(directory)
                .withLogFile(directory.resolve("postgres.log"));
    }

    @Override
    boolean isReady() {
        try (Connection connection = Sql.connect(getUrl("postgres"))) {
            return true;
        } catch (SQLException _) {
            return false;
        }
    }
}
