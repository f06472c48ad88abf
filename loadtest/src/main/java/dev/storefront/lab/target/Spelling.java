package dev.storefront.lab.target;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the valid name that a misspelled one was meant to be. */
public final class Spelling {
    private static final DamerauLevenshteinDistance EDIT_DISTANCE = new DamerauLevenshteinDistance();

    private Spelling() {}

    /** Returns the candidate with the least edit distance from {@code name}, ignoring case. */
    public static String findNearest(String name, Collection<String> candidates) {
        return Collections.min(
                candidates,
                Comparator.comparingInt(candidate ->
                        computeEditDistance(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT))));
    }

    /** Counts insertions, deletions, substitutions and transpositions of adjacent characters. */
    public static int computeEditDistance(String first, String second) {
        return EDIT_DISTANCE.apply(first, second);
    }
}
