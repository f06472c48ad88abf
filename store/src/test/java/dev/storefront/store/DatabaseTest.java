package dev.storefront.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.r2dbc.spi.R2dbcException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;

class DatabaseTest {
    private static final String BACKEND_PID = "select pg_backend_pid()";

    private final List<Throwable> droppedErrors = new CopyOnWriteArrayList<>();

    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createUnmigrated();

    private final Database database = fixture.database;

    @BeforeEach
    void recordDroppedErrors() {
        Hooks.onErrorDropped(droppedErrors::add);
    }

    @AfterEach
    void resetHook() {
        Hooks.resetOnErrorDropped();
    }

    @Test
    void reusesConnectionWhoseStatementFinishesAfterCallTimeout() throws Exception {
        long backendPid = fixture.queryLong(BACKEND_PID);
        try (var _ = fixture.acquireAdvisoryLock()) {
            startStatement("select pg_sleep(0.7)");

            // Divides by zero once the lock is released, so the error arrives after the subscriber has terminated.
            assertThatThrownBy(() -> fixture.queryLong("select 1 / (count(*) - 1) from pg_advisory_xact_lock(1)"))
                    .isInstanceOf(DatabaseUnavailableException.class)
                    .hasCauseInstanceOf(TimeoutException.class);
        }

        await().until(() -> database.getIdleConnectionCount() == 1);
        assertThat(fixture.queryLong(BACKEND_PID)).isEqualTo(backendPid);
        assertThat(droppedErrors).isEmpty();
    }

    @Test
    void neverRunsStatementThatTimedOutWhileWaitingForConnection() {
        fixture.executeScript("create table written (n int)");
        startStatement("select pg_sleep(1)");
        startStatement("select pg_sleep(1)");

        assertThatThrownBy(() -> database.query("insert into written values (1)", _ -> true)
                        .block())
                .isInstanceOf(DatabaseUnavailableException.class);

        await().until(() -> database.getIdleConnectionCount() == 1 && database.getPendingAcquireCount() == 0);
        assertThat(fixture.queryLong("select count(*) from written")).isZero();
    }

    @Test
    void replacesUnresponsiveConnection() {
        long backendPid = fixture.queryLong(BACKEND_PID);
        database.query("set statement_timeout = 0", _ -> true).block();

        assertThatThrownBy(() -> fixture.queryLong("select 1 from pg_sleep(60)"))
                .isInstanceOf(DatabaseUnavailableException.class);

        await().ignoreExceptionsInstanceOf(DatabaseUnavailableException.class)
                .until(() -> fixture.queryLong(BACKEND_PID) != backendPid);
    }

    @ParameterizedTest
    @CsvSource({
        "08006, true",
        "25006, true",
        "40P01, true",
        "53300, true",
        "55P03, true",
        "57014, true",
        "22012, false",
        "23505, false",
        "25001, false",
        "42P01, false",
        "55000, false"
    })
    void reportsOnlyTransientSqlStatesAsUnavailable(String sqlState, boolean unavailable) {
        assertThatThrownBy(() -> database.query("do $$ begin raise sqlstate '" + sqlState + "'; end $$", _ -> true)
                        .block())
                .hasMessageContaining(sqlState)
                .isInstanceOf(unavailable ? DatabaseUnavailableException.class : R2dbcException.class);
    }

    @Test
    void disablesJitOnEveryConnection() {
        assertThat(database.queryOne("show jit", row -> Columns.getString(row, 0))
                        .block())
                .isEqualTo("off");
    }

    @Test
    void setsStatementTimeoutInSessionInsteadOfStartupParameter() {
        assertThat(database.queryOne(
                                "select setting || ' ' || source from pg_settings where name = 'statement_timeout'",
                                row -> Columns.getString(row, 0))
                        .block())
                .isEqualTo("1250 session");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replacesReadOnlyConnection(boolean usesTransaction) {
        fixture.executeScript("create table written (n int)");
        database.query("set default_transaction_read_only = on", _ -> true).block();
        Function<SqlExecutor, Mono<List<Boolean>>> insertRow =
                executor -> executor.query("insert into written values (1)", _ -> true);
        Mono<?> write = usesTransaction ? database.inTransaction(insertRow::apply) : insertRow.apply(database);

        assertThatThrownBy(write::block).isInstanceOf(DatabaseUnavailableException.class);
        write.block();

        assertThat(fixture.queryLong("select count(*) from written")).isEqualTo(1);
    }

    @Test
    void replacesConnectionAfterMaxLifetime() {
        try (var shortLived = new Database(
                DatabaseUrl.parse(fixture.url), "test", 1, Duration.ofMillis(50), fixture.getEventLoops())) {
            Mono<Integer> backendPid =
                    shortLived.queryOne(BACKEND_PID, row -> Columns.getRequired(row, 0, Integer.class));
            Integer firstPid = backendPid.block();

            await().untilAsserted(() -> assertThat(backendPid.block()).isNotEqualTo(firstPid));
        }
    }

    @Test
    void releasesPermitWhenConnectionCannotBeOpened() {
        try (var unavailable =
                new Database(DatabaseUrl.parse(fixture.url + "_missing"), "test", 1, fixture.getEventLoops())) {
            for (int attempt = 0; attempt < 3; attempt++) {
                assertThatThrownBy(unavailable.ping()::block).hasMessageContaining("does not exist");
            }
        }
    }

    private void startStatement(String sql) {
        database.query(sql, _ -> true).onErrorComplete().subscribe();
    }
}
