package dev.storefront.store.backup;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A table of the current schema, without its generated columns, which Postgres computes on restore. */
record TableDefinition(String name, List<Column> columns) {
    record Column(String name, String type) {}

    /** Returns the table and its column list, as {@code COPY} takes them. */
    String toCopyTarget() {
        String columnList = columns.stream()
                .map(column -> SchemaSession.quoteIdentifier(column.name()))
                .collect(joining(", ", " (", ")"));
        return SchemaSession.quoteIdentifier(name) + (columns.isEmpty() ? "" : columnList);
    }
}
