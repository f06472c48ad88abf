package dev.storefront.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The pool has one connection, so a transaction left open would be visible to the next statement. */
class TransactionTest {
    @AutoClose
    private final DatabaseFixture fixture = DatabaseFixture.createUnmigrated();

    private final Database database = fixture.database;

    @BeforeEach
    void createTable() {
        fixture.executeScript("create table written (n int unique deferrable initially deferred)");
    }

    @Test
    void commitsBeforeEmittingValue() {
        Integer result = database.inTransaction(
                        transaction -> insertRow(transaction, 1).then(insertRow(transaction, 2)))
                .block();

        assertThat(result).isEqualTo(2);
        assertThat(fixture.queryCommitted("select count(*) from written")).isEqualTo("2");
        assertTransactionEnded(2);
    }

    @Test
    void commitsEmptyResult() {
        assertThat(database.inTransaction(
                                transaction -> insertRow(transaction, 1).then())
                        .blockOptional())
                .isEmpty();

        assertTransactionEnded(1);
    }

    @Test
    void rollsBackOnErrorAndReusesConnection() {
        long backendPid = fixture.queryLong("select pg_backend_pid()");
        IOException failure = new IOException("not a database failure");

        assertThatThrownBy(() -> database.inTransaction(
                                transaction -> insertRow(transaction, 1).then(Mono.error(failure)))
                        .block())
                .cause()
                .isSameAs(failure);

        assertTransactionEnded(0);
        assertThat(fixture.queryLong("select pg_backend_pid()")).isEqualTo(backendPid);
    }

    @Test
    void rollsBackWhenWorkThrows() {
        assertThatIllegalStateException()
                .isThrownBy(() -> database.inTransaction(_ -> {
                            throw new IllegalStateException("thrown by work");
                        })
                        .block())
                .withMessage("thrown by work");

        assertTransactionEnded(0);
    }

    @Test
    void failsWhenWorkSuppressesStatementError() {
        Mono<Integer> result = database.inTransaction(transaction -> insertRow(transaction, 1)
                .delayUntil(_ -> transaction.query("select 1 / 0", _ -> true).onErrorComplete()));

        assertThatThrownBy(result::block).hasMessageContaining("division by zero");
        assertTransactionEnded(0);
    }

    @Test
    void failsWhenCommitFails() {
        Mono<Integer> result =
                database.inTransaction(transaction -> insertRow(transaction, 1).then(insertRow(transaction, 1)));

        assertThatThrownBy(result::block).matches(SqlErrors::isUniqueViolation);
        assertTransactionEnded(0);
    }

    @Test
    void rollsBackWhenCancelledBetweenStatements() {
        Sinks.Empty<Void> gate = Sinks.empty();
        Disposable subscription = database.inTransaction(
                        transaction -> insertRow(transaction, 1).then(gate.asMono()))
                .subscribe();
        await().until(() -> gate.currentSubscriberCount() == 1);

        subscription.dispose();
        gate.tryEmitEmpty().orThrow();

        assertTransactionEnded(0);
    }

    @Test
    void rollsBackWhenCancelledDuringStatement() throws Exception {
        try (var _ = fixture.acquireAdvisoryLock()) {
            Disposable subscription = database.inTransaction(transaction -> insertRow(transaction, 1)
                            .then(transaction.query("select pg_advisory_xact_lock(1)", _ -> true)))
                    .subscribe();
            fixture.waitUntilBlockedOnAdvisoryLock();

            subscription.dispose();
        }

        assertTransactionEnded(0);
    }

    @Test
    void writesNothingWhenCancelledWhileWaitingForConnection() throws Exception {
        try (var _ = fixture.acquireAdvisoryLock()) {
            database.query("select pg_advisory_xact_lock(1)", _ -> true)
                    .onErrorComplete()
                    .subscribe();

            database.inTransaction(transaction -> insertRow(transaction, 1))
                    .subscribe()
                    .dispose();
        }

        assertTransactionEnded(0);
    }

    @Test
    void neverCommitsAfterTimeout() {
        Sinks.Empty<Void> gate = Sinks.empty();
        Mono<Void> result =
                database.inTransaction(transaction -> insertRow(transaction, 1).then(gate.asMono()));

        assertThatThrownBy(result::block).isInstanceOf(DatabaseUnavailableException.class);
        gate.tryEmitEmpty().orThrow();

        assertTransactionEnded(0);
    }

    @Test
    void replacesConnectionThatIsLostDuringTransaction() {
        Mono<?> result = database.inTransaction(transaction -> insertRow(transaction, 1)
                .then(transaction.query("select pg_terminate_backend(pg_backend_pid())", _ -> true)));

        assertThatThrownBy(result::block).isInstanceOf(DatabaseUnavailableException.class);
        assertTransactionEnded(0);
    }

    @Test
    void rejectsStatementAfterTransactionHasEnded() {
        Transaction transaction = database.inTransaction(Mono::just).block();

        assertThatIllegalStateException()
                .isThrownBy(() -> insertRow(transaction, 1).block())
                .withMessageContaining("has ended");
        assertTransactionEnded(0);
    }

    private static Mono<Integer> insertRow(Transaction transaction, int value) {
        return transaction.queryOne(
                "insert into written values ($1) returning n",
                row -> Columns.getRequired(row, 0, Integer.class),
                value);
    }

    private void assertTransactionEnded(long expectedRowCount) {
        assertThat(fixture.queryLong("select count(*) from written")).isEqualTo(expectedRowCount);
        assertThat(fixture.queryLong("select txid_current()"))
                .as("consecutive statements run in separate transactions")
                .isNotEqualTo(fixture.queryLong("select txid_current()"));
    }
}
