package dev.storefront.api.text;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Error messages for a misspelled parameter or field name. */
public final class UnknownNames {
    // Unlike Levenshtein distance, it favors a common prefix: "price" is nearer to "price_cents" than to "name".
    private static final JaroWinklerSimilarity SIMILARITY = new JaroWinklerSimilarity();

    private UnknownNames() {}

    /** Names the nearest of {@code validNames} and lists all of them. {@code kind} is a noun, such as "field". */
    public static String formatError(String kind, String name, List<String> validNames) {
        String lowerCaseName = name.toLowerCase(Locale.ROOT);
        return "Unknown " + kind + " " + TextValidator.quote(name) + "; "
                + validNames.stream()
                        .max(Comparator.comparing(validName -> SIMILARITY.apply(lowerCaseName, validName)))
                        .map(nearest -> "the nearest valid name is '" + nearest + "'. Expected one of: "
                                + String.join(", ", validNames))
                        .orElse("this route accepts no " + kind);
    }
}
