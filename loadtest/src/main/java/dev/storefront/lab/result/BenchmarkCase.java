package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.Locale;

/** One scenario under one load. {@code level} is arrivals per second, or virtual users in a closed-loop profile. */
public record BenchmarkCase(
        @JsonProperty("scenario") String scenario,
        @JsonProperty("profile") Profile profile,
        @JsonProperty("level") int level,
        @JsonProperty("seconds") int seconds) {
    public static final Comparator<BenchmarkCase> LOAD_ORDER =
            Comparator.comparing(BenchmarkCase::profile).thenComparingInt(BenchmarkCase::level);

    public String getTitle() {
        String format = switch (profile) {
            case COLD -> "cold start at %,d/s";
            case CONSTANT -> "%,d/s";
            case RAMP -> "ramp to %,d users";
            case STRESS -> "stress from %,d/s to %,d/s";
            case CAPACITY -> "capacity from %,d/s";
            case SATURATION -> "saturation with %,d connections";
        };
        return scenario + ", " + String.format(Locale.ROOT, format, level, 4L * level) + ", " + seconds
                + (profile == Profile.CAPACITY ? " s per step" : " s");
    }
}
