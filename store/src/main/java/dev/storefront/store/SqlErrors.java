package dev.storefront.store;

import io.r2dbc.postgresql.api.PostgresqlException;
import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.R2dbcNonTransientResourceException;
import io.r2dbc.spi.R2dbcTransientException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The one place that classifies SQLSTATEs and driver errors. */
public final class SqlErrors {
    private static final String UNIQUE_VIOLATION = "23505";
    private static final String READ_ONLY_TRANSACTION = "25006";
    private static final String UNDEFINED_TABLE = "42P01";
    // Connection exception, read-only transaction, transaction rollback, insufficient resources, lock not available,
    // and operator intervention, which includes shutdown and statement timeout.
    private static final List<String> TRANSIENT_STATE_PREFIXES =
            List.of("08", READ_ONLY_TRANSACTION, "40", "53", "55P03", "57");

    private SqlErrors() {}

    /** Accepts errors of both the R2DBC and the JDBC driver. */
    public static boolean isUniqueViolation(Throwable error) {
        return UNIQUE_VIOLATION.equals(getSqlState(error));
    }

    public static boolean isUniqueViolation(Throwable error, String constraintName) {
        return isUniqueViolation(error) && String.valueOf(error.getMessage()).contains(constraintName);
    }

    public static boolean isUndefinedTable(Throwable error) {
        return UNDEFINED_TABLE.equals(getSqlState(error));
    }

    /** Wraps a transient {@code error} in {@link DatabaseUnavailableException} and returns any other unchanged. */
    public static Throwable translateError(Throwable error) {
        return isTransient(error) ? new DatabaseUnavailableException(error) : error;
    }

    /**
     * An error response from the server proves that the connection is responsive. A read-only connection is not
     * reusable: after a failover, only a new one reaches the primary.
     */
    static boolean isConnectionReusableAfter(Throwable error) {
        if (error instanceof DatabaseUnavailableException && error.getCause() != null) {
            return isConnectionReusableAfter(error.getCause());
        }
        return error instanceof PostgresqlException
                ? !READ_ONLY_TRANSACTION.equals(getSqlState(error))
                : !isTransient(error);
    }

    private static boolean isTransient(Throwable error) {
        String sqlState = getSqlState(error);
        if (sqlState != null) {
            return TRANSIENT_STATE_PREFIXES.stream().anyMatch(sqlState::startsWith);
        }
        return error instanceof TimeoutException
                || error instanceof R2dbcNonTransientResourceException
                || error instanceof R2dbcTransientException
                || error instanceof IOException;
    }

    private static @Nullable String getSqlState(Throwable error) {
        if (error instanceof R2dbcException r2dbcError) {
            return r2dbcError.getSqlState();
        }
        return error instanceof SQLException jdbcError ? jdbcError.getSQLState() : null;
    }
}
