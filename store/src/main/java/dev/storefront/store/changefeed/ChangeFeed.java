package dev.storefront.store.changefeed;

import dev.storefront.store.Columns;
import dev.storefront.store.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Polls Postgres for catalog changes. Unlike LISTEN, each response proves that no change was missed, and polling works
 * through a connection pooler.
 */
public final class ChangeFeed {
    /**
     * The result of one poll.
     *
     * @param epoch identifies one history of one database; a restart, failover, copy or restore may reuse version
     *     numbers, so each starts a new epoch
     * @param invalidationKeys the keys of the changed data, or null if every key is invalidated
     */
    public record Changes(
            String epoch, long version, @Nullable List<String> invalidationKeys) {}

    // Autovacuum never analyzes a single-row table. Without "limit 1" the planner assumes millions of joined rows,
    // and the plan cost exceeds jit_above_cost.
    static final String CHANGES_SINCE_SQL = """
            select left(md5(concat_ws(' ', shop.id, (select oid from pg_database where datname = current_database()),
                                      latest.tableoid, extract(epoch from pg_postmaster_start_time()))), 16),
                   latest.version,
                   case when latest.version = $1 then '{}'::text[] else (
                       select case when count(subjects) = latest.version - $1 and sum(cardinality(subjects)) <= 10000
                              then array(select distinct unnest(subjects) from catalog_changes where version > $1) end
                       from catalog_changes where version > $1) end
            from (select tableoid, version from catalog_version limit 1) latest, (select id from shop limit 1) shop""";

    private final Database database;

    public ChangeFeed(Database database) {
        this.database = database;
    }

    public Mono<Changes> findChangesSince(long version) {
        return database.queryOne(
                CHANGES_SINCE_SQL,
                row -> {
                    String[] invalidationKeys = row.get(2, String[].class);
                    return new Changes(
                            Columns.getString(row, 0),
                            Columns.getLong(row, 1),
                            invalidationKeys == null ? null : List.of(invalidationKeys));
                },
                version);
    }
}
