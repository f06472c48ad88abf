package dev.storefront.store.transfer;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The warnings or the errors of an import: the first {@value #MAX_ENTRY_COUNT}, and the count of the rest. */
public final class ImportDiagnostics {
    /** An empty {@code column} refers to the entire row. The component names are JSON keys of the import response. */
    public record Diagnostic(
            @JsonProperty("row") long row,
            @JsonProperty("column") String column,
            @JsonProperty("message") String message) {
        @Override
        public String toString() {
            return "row " + row + (column.isEmpty() ? "" : ", column " + column) + ": " + message;
        }
    }

    static final int MAX_ENTRY_COUNT = 100;

    private final List<Diagnostic> entries = new ArrayList<>();
    private long omittedCount;

    public void add(long row, String column, String message) {
        if (entries.size() < MAX_ENTRY_COUNT) {
            entries.add(new Diagnostic(row, column, message));
        } else {
            omittedCount++;
        }
    }

    /** Adds the diagnostic unless an entry has the same {@code message}. */
    public void addIfAbsent(long row, String column, String message) {
        if (entries.stream().noneMatch(entry -> entry.message.equals(message))) {
            add(row, column, message);
        }
    }

    /** Adds a diagnostic that is never omitted; if the list is full, it replaces the last entry. */
    public void addFirst(long row, String column, String message) {
        entries.addFirst(new Diagnostic(row, column, message));
        if (entries.size() > MAX_ENTRY_COUNT) {
            entries.removeLast();
            omittedCount++;
        }
    }

    void addOmittedCount(long count) {
        omittedCount += count;
    }

    public List<Diagnostic> getEntries() {
        return entries.stream()
                .sorted(Comparator.comparingLong(Diagnostic::row))
                .toList();
    }

    public long getOmittedCount() {
        return omittedCount;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }
}
