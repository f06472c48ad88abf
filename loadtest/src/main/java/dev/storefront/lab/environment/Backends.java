package dev.storefront.lab.environment;

import dev.storefront.lab.result.BackendCallCounts;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioRequestGenerator;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Sql;
import java.net.URI;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The temporary servers behind the target, which count the calls that they receive. */
public record Backends(String databaseUrl, String redisUrl, String mockUrl) {
    /** Excludes statements that serve no request: change feed polls, the mock's indexing, and this query. */
    private static final String STATEMENT_COUNT_QUERY = """
            select coalesce(sum(calls), 0) from pg_stat_statements
            where query ~* '\\m(products|banner)\\M' and query !~* 'catalog_changes|pg_stat_statements'
            """;

    private static final Pattern COMMAND = Pattern.compile("cmdstat_([a-z]+)[^:]*:calls=(\\d+)");
    private static final Set<String> ADMINISTRATIVE_COMMANDS =
            Set.of("auth", "client", "command", "config", "flushall", "hello", "info", "ping", "script", "select");

    static Backends createWithCounters(String databaseUrl, String redisUrl, String mockUrl) {
        Sql.execute(databaseUrl, "create extension if not exists pg_stat_statements");
        return new Backends(databaseUrl, redisUrl, mockUrl);
    }

    public BackendCallCounts readCallCounts() {
        JsonNode mock = JsonMapper.shared()
                .readTree(LabHttpClient.send(mockUrl, Request.get("stats", "/stats"))
                        .body());
        return new BackendCallCounts(
                Long.parseLong(
                        Sql.queryValue(databaseUrl, STATEMENT_COUNT_QUERY).orElseThrow()),
                countRedisCalls(executeRedisCommand(redis -> redis.info("commandstats"))),
                mock.path("search").asLong(0) + mock.path("tax").asLong(0),
                mock.path("inventory").asLong(0));
    }

    static long countRedisCalls(String commandStats) {
        return COMMAND.matcher(commandStats)
                .results()
                .filter(command -> !ADMINISTRATIVE_COMMANDS.contains(command.group(1)))
                .mapToLong(command -> Long.parseLong(command.group(2)))
                .sum();
    }

    public void flushRedis() {
        executeRedisCommand(Jedis::flushAll);
    }

    public long countRedisKeys() {
        return executeRedisCommand(Jedis::dbSize);
    }

    /** Warms up the mock's JVM, so that its JIT compilation does not affect the first cold-start measurement. */
    public void warmUpMock() {
        var searches = new ScenarioRequestGenerator("search", Project.DEFAULT_DEMO_PRODUCT_COUNT, 0, 0);
        Request tax = Request.post("tax", "/tax", "{\"subtotal_cents\":100,\"region\":\"UK\"}");
        LabHttpClient.sendAll(
                mockUrl,
                IntStream.range(0, 12_000)
                        .mapToObj(index -> index % 4 == 0 ? tax : searches.nextRequest())
                        .toList(),
                128);
    }

    public String readVersions() {
        String postgres = Sql.queryValue(databaseUrl, "show server_version").orElseThrow();
        String redis =
                executeRedisCommand(server -> server.info("server")).replaceAll("(?s).*?redis_version:(\\S+).*", "$1");
        return "Postgres " + postgres + ", Redis " + redis;
    }

    private <T> T executeRedisCommand(Function<Jedis, T> command) {
        try (var redis = new Jedis(URI.create(redisUrl))) {
            return command.apply(redis);
        }
    }
}
