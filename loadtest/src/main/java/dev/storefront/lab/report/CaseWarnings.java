package dev.storefront.lab.report;

import static java.util.stream.Collectors.toMap;

import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunValidity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What qualifies the results of one case: short marks for a row, and their explanations. */
record CaseWarnings(List<Series> allSeries) {
    List<String> listMarks(Series series) {
        var marks = new ArrayList<String>();
        int invalidCount = series.runs().size() - series.getValidRuns().size();
        if (series.isDisqualified()) {
            marks.add("disqualified");
        } else if (invalidCount > 0) {
            marks.add(invalidCount + " of " + series.runs().size() + " invalid");
        }
        if (series.hasLostRequests()) {
            marks.add(String.format(
                    Locale.ROOT, "%.1f%% lost", 100 * series.getLossFraction().median()));
        }
        if (!listNotes(series).isEmpty()) {
            marks.add("‡");
        }
        return marks;
    }

    List<String> listWarnings() {
        Stream<String> errors = allSeries.stream()
                .flatMap(series -> series.runs().stream())
                .filter(run -> !RunValidity.of(run).isValid())
                .map(run -> "Invalid: " + run.target().name() + ", repeat " + run.repeat() + ": "
                        + String.join("; ", RunValidity.of(run).errors()) + ".");
        Stream<String> bottlenecks = groupByMessage(series -> series.runs().stream()
                        .flatMap(run -> RunValidity.of(run).bottlenecks().stream())
                        .toList())
                .map(line -> "† " + line
                        + ", so throughput and latency understate the server. CPU per request is still valid.");
        Stream<String> notes = groupByMessage(this::listNotes).map(line -> "‡ " + line + ".");
        return Stream.of(errors, notes, bottlenecks).flatMap(lines -> lines).toList();
    }

    /** Of the repeats' notes that differ only in their numbers, returns the first. */
    private Collection<String> listNotes(Series series) {
        List<Run> allRuns =
                allSeries.stream().flatMap(other -> other.runs().stream()).toList();
        return series.getValidRuns().stream()
                .flatMap(run -> RunValidity.of(run, allRuns).notes().stream())
                .collect(toMap(
                        note -> note.replaceAll("[\\d.,]+", ""), note -> note, (first, _) -> first, LinkedHashMap::new))
                .values();
    }

    private Stream<String> groupByMessage(Function<Series, Collection<String>> getMessages) {
        var namesByMessage = new LinkedHashMap<String, Set<String>>();
        for (Series series : allSeries) {
            for (String message : getMessages.apply(series)) {
                namesByMessage
                        .computeIfAbsent(message, _ -> new LinkedHashSet<>())
                        .add(series.getName());
            }
        }
        return namesByMessage.entrySet().stream()
                .map(entry -> String.join(", ", entry.getValue()) + ": " + entry.getKey());
    }
}
