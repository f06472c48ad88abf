package dev.storefront.lab.chaos;

import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.NO_FAILURE;
import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.NO_FAILURE_OR_DELAY;
import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.POSTGRES_ROUTES_UNAVAILABLE;
import static dev.storefront.lab.chaos.Fault.ExpectedBehavior.UPSTREAM_ROUTES_FAIL;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.LocalPostgres;
import dev.storefront.launcher.LocalServer;
import dev.storefront.launcher.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import redis.clients.jedis.Jedis;

/** Faults of the servers that an instance depends on. */
final class ServerFaults {
    private ServerFaults() {}

    static List<Fault> listRedisFaults() {
        return List.of(
                new Fault("redis-stopped", NO_FAILURE_OR_DELAY, ServerFaults::restartRedisWithStaleData),
                new Fault(
                        "redis-frozen",
                        NO_FAILURE_OR_DELAY,
                        experiment -> suspendServer(experiment, experiment.testEnvironment.stack.getRedis())),
                new Fault("redis-flushed", NO_FAILURE_OR_DELAY, ServerFaults::flushRedis),
                new Fault("redis-full", NO_FAILURE_OR_DELAY, ServerFaults::exhaustRedisMemory));
    }

    static List<Fault> listPostgresFaults() {
        var unavailable = POSTGRES_ROUTES_UNAVAILABLE;
        return List.of(
                new Fault(
                        "postgres-stopped",
                        unavailable,
                        experiment -> stopServer(experiment, experiment.testEnvironment.stack.getPostgres())),
                new Fault(
                        "postgres-frozen",
                        unavailable,
                        experiment -> suspendServer(experiment, experiment.testEnvironment.stack.getPostgres())),
                new Fault(
                        "postgres-restarted",
                        unavailable,
                        experiment ->
                                experiment.testEnvironment.stack.getPostgres().restart()),
                new Fault("table-locked", unavailable, ServerFaults::lockProductsTable),
                new Fault("feed-cut", NO_FAILURE, ServerFaults::terminateFeedSessions),
                new Fault("feed-hung", NO_FAILURE, ServerFaults::suspendFeedSessions));
    }

    static List<Fault> listUpstreamFaults() {
        var badGateway = UPSTREAM_ROUTES_FAIL;
        return List.of(
                new Fault("upstream-slow", badGateway, ServerFaults::delayUpstream),
                new Fault("upstream-down", badGateway, ServerFaults::stopUpstream),
                new Fault(
                        "upstream-rubbish",
                        badGateway,
                        experiment -> injectProxyFault(experiment, FaultInjectingProxy.Mode.SEND_MALFORMED_RESPONSES)),
                new Fault(
                        "upstream-idle-close",
                        NO_FAILURE,
                        experiment -> injectProxyFault(experiment, FaultInjectingProxy.Mode.CLOSE_IDLE_CONNECTIONS)));
    }

    private static void stopServer(FaultExperiment experiment, LocalServer server) {
        server.stop();
        experiment.sustainFault();
        server.restart();
    }

    private static void suspendServer(FaultExperiment experiment, LocalServer server) {
        server.suspend();
        experiment.sustainFault();
        server.resume();
    }

    private static void restartRedisWithStaleData(FaultExperiment experiment) {
        try (Jedis redis = experiment.testEnvironment.stack.getRedis().connect()) {
            experiment.expect(redis.dbSize() > 0, "Redis has no keys to restore");
            redis.save();
        }
        stopServer(experiment, experiment.testEnvironment.stack.getRedis());
    }

    private static void flushRedis(FaultExperiment experiment) {
        try (Jedis redis = experiment.testEnvironment.stack.getRedis().connect()) {
            LoadScheduler.runAtRate(4, experiment.limits.faultDuration(), iteration -> redis.flushAll());
        }
    }

    private static void exhaustRedisMemory(FaultExperiment experiment) {
        try (Jedis redis = experiment.testEnvironment.stack.getRedis().connect()) {
            var originalConfig = redis.configGet("maxmemory*");
            redis.configSet("maxmemory-policy", "noeviction");
            redis.configSet("maxmemory", "1");
            experiment.sustainFault();
            experiment.expect(redis.info("errorstats").contains("errorstat_OOM"), "Redis rejected no write");
            List.of("maxmemory", "maxmemory-policy").forEach(name -> redis.configSet(name, originalConfig.get(name)));
        }
    }

    private static void lockProductsTable(FaultExperiment experiment) {
        try (Connection connection =
                        experiment.testEnvironment.stack.getPostgres().connect();
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("lock table products in access exclusive mode");
            experiment.sustainFault();
            connection.rollback();
        } catch (SQLException e) {
            throw new LauncherException("cannot lock the table", e);
        }
    }

    private static void terminateFeedSessions(FaultExperiment experiment) {
        String url = experiment.testEnvironment.stack.getPostgres().getUrl();
        forEachFeedSession(experiment, pid -> Sql.execute(url, "select pg_terminate_backend(" + pid + ")"));
    }

    private static void suspendFeedSessions(FaultExperiment experiment) {
        LocalPostgres postgres = experiment.testEnvironment.stack.getPostgres();
        forEachFeedSession(experiment, postgres.getProcess()::suspendDescendant);
        postgres.resume();
    }

    /** Applies {@code action} to the pid of each change feed session, including sessions that replace earlier ones. */
    private static void forEachFeedSession(FaultExperiment experiment, LongConsumer action) {
        Set<Long> affectedPids = new HashSet<>();
        try (Connection connection =
                experiment.testEnvironment.stack.getPostgres().connect()) {
            LoadScheduler.runAtRate(50, experiment.limits.faultDuration(), iteration -> {
                try (var statement = connection.createStatement();
                        var rows = statement.executeQuery("select pid from pg_stat_activity"
                                + " where application_name = 'storefront-feed' and state = 'idle'")) {
                    while (rows.next()) {
                        if (affectedPids.add(rows.getLong(1))) {
                            action.accept(rows.getLong(1));
                        }
                    }
                } catch (SQLException e) {
                    throw new LauncherException("cannot list the feed's sessions", e);
                }
            });
        } catch (SQLException e) {
            throw new LauncherException("cannot connect to Postgres", e);
        }
        experiment.expect(
                affectedPids.size() >= experiment.testEnvironment.instances.size(),
                "found fewer change feed sessions than instances");
        experiment.addDiagnostic(affectedPids.size() + " sessions");
    }

    private static void delayUpstream(FaultExperiment experiment) {
        experiment.testEnvironment.setMockFaults("{\"latency_ms\":5000}");
        experiment.sustainFault();
        experiment.testEnvironment.setMockFaults("{}");
    }

    private static void stopUpstream(FaultExperiment experiment) {
        experiment.testEnvironment.upstreamProxy.close();
        experiment.sustainFault();
        experiment.testEnvironment.upstreamProxy.listen();
    }

    private static void injectProxyFault(FaultExperiment experiment, FaultInjectingProxy.Mode mode) {
        experiment.testEnvironment.upstreamProxy.switchMode(mode);
        experiment.sustainFault();
        int faultCount = experiment.testEnvironment.upstreamProxy.switchMode(FaultInjectingProxy.Mode.FORWARD);
        experiment.expect(faultCount > 0, "the proxy injected no fault");
        experiment.addDiagnostic(faultCount + " faults injected");
    }
}
