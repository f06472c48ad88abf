package dev.storefront.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Redis as a cache, with a generated password. It is empty after a restart, unless SAVE was called. */
public final class LocalRedis extends LocalServer {
    private static final List<String> CACHE_SETTINGS =
            List.of("save \"\"", "appendonly no", "maxmemory 256mb", "maxmemory-policy allkeys-lru");

    private final Path executable;
    private final String password;
    private final boolean sentinel;

    private LocalRedis(Path executable, String password, boolean sentinel, List<String> settings) {
        super(Directories.createTemporaryDirectory("redis"), false);
        this.executable = executable;
        this.password = password;
        this.sentinel = sentinel;
        var lines = new ArrayList<>(List.of("bind " + Ports.LOOPBACK, "port " + getPort(), "requirepass " + password));
        lines.addAll(settings);
        initializeAndStart(
                () -> Secrets.writePrivateFile(directory.resolve("redis.conf"), String.join("\n", lines) + "\n"));
    }

    /** Each setting is a line of redis.conf, such as {@code "maxmemory 2mb"}. */
    public static LocalRedis start(String... settings) {
        return start(BinaryExtractor.findRedis(), Secrets.generateSecret(), settings);
    }

    static LocalRedis start(Path executable, String password, String... settings) {
        var lines = new ArrayList<>(CACHE_SETTINGS);
        lines.add("masterauth " + password);
        lines.addAll(List.of(settings));
        return new LocalRedis(executable, password, false, lines);
    }

    /** Starts a replica of this server, with the same password. */
    public LocalRedis startReplica() {
        return start(executable, password, "replicaof " + Ports.LOOPBACK + " " + getPort());
    }

    /** Starts one Sentinel with the same password, which monitors this server and fails over after 1 s. */
    public LocalRedis startSentinel(String masterName) {
        return new LocalRedis(
                executable,
                password,
                true,
                List.of(
                        "sentinel monitor " + masterName + " " + Ports.LOOPBACK + " " + getPort() + " 1",
                        "sentinel auth-pass " + masterName + " " + password,
                        "sentinel down-after-milliseconds " + masterName + " 1000",
                        "sentinel failover-timeout " + masterName + " 3000"));
    }

    @Override
    public String getUrl() {
        return "redis://:" + password + "@" + Ports.LOOPBACK + ":" + getPort();
    }

    public String getPassword() {
        return password;
    }

    /** Opens a connection, which the caller must close. */
    public Jedis connect() {
        return new Jedis(
                new HostAndPort(Ports.LOOPBACK, getPort()),
                DefaultJedisClientConfig.builder().password(password).build());
    }

    @Override
    ProcessSpec createProcessSpec() {
        var command = new ArrayList<>(
                List.of(executable.toString(), directory.resolve("redis.conf").toString()));
        if (sentinel) {
            command.add("--sentinel");
        }
        return ProcessSpec.of("redis", command).withDirectory(directory).withLogFile(directory.resolve("redis.log"));
    }

    @Override
    boolean isReady() {
        try (Jedis redis = connect()) {
            return redis.ping().equals("PONG");
        } catch (JedisException _) {
            return false;
        }
    }
}
