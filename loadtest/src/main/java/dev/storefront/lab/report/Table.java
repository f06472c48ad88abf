package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** A table for both the HTML and the Markdown report. The first column is the row label. */
record Table(
        @JsonProperty("title") String title,
        @JsonProperty("headings") List<String> headings,
        @JsonProperty("rows") List<List<String>> rows,
        @JsonProperty("numeric") boolean numeric) {
    String toMarkdown() {
        String separator = "|---" + (numeric ? "|--:" : "|---").repeat(headings.size() - 1) + "|\n";
        return renderRow(headings)
                + separator
                + rows.stream().map(Table::renderRow).collect(joining());
    }

    /** Escapes inline Markdown. An underscore between letters or digits has no meaning, so SVC_CPUS stays readable. */
    static String escape(String text) {
        return text.replaceAll("[\\\\|<*`~&\\[\\]]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0")
                .replaceAll("\\R", " ");
    }

    private static String renderRow(List<String> values) {
        return values.stream().map(Table::escape).collect(joining(" | ", "| ", " |\n"));
    }
}
