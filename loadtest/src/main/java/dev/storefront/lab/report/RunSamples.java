package dev.storefront.lab.report;

import dev.storefront.lab.result.Run;
import dev.storefront.lab.statistics.Estimate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The values of one metric in the valid runs of two series. They are {@code paired} if the runs were interleaved, so
 * that a slow change in the machine's speed cancels within each pair.
 */
record RunSamples(List<Double> before, List<Double> after, boolean paired) {
    private record Observation(Instant startedAt, boolean isBefore, Optional<Double> value) {}

    /** Returns empty if either series has no value. */
    static Optional<RunSamples> of(Series before, Series after, Function<Run, Optional<Double>> accessor) {
        List<Observation> observations = Stream.concat(
                        streamObservations(before, true, accessor), streamObservations(after, false, accessor))
                .sorted(Comparator.comparing(Observation::startedAt))
                .toList();
        return findPairs(observations)
                .or(() -> Optional.of(split(observations, false)))
                .filter(samples -> samples.getRepeatCount() > 0);
    }

    int getRepeatCount() {
        return Math.min(before.size(), after.size());
    }

    Estimate estimateDifference() {
        return paired
                ? Estimate.ofPairedDifference(toArray(before), toArray(after))
                : Estimate.ofIndependentDifference(toArray(before), toArray(after));
    }

    static double[] toArray(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static Stream<Observation> streamObservations(
            Series series, boolean isBefore, Function<Run, Optional<Double>> accessor) {
        List<Run> validRuns = series.getValidRuns();
        return series.runs().stream()
                .map(run -> new Observation(
                        Instant.parse(run.startedAt()),
                        isBefore,
                        validRuns.contains(run) ? accessor.apply(run) : Optional.empty()));
    }

    /** Runs are interleaved if each consecutive two have one from each series. An incomplete pair is omitted. */
    private static Optional<RunSamples> findPairs(List<Observation> observations) {
        var completePairs = new ArrayList<Observation>();
        for (int index = 0; index + 1 < observations.size(); index += 2) {
            List<Observation> pair = observations.subList(index, index + 2);
            if (pair.getFirst().isBefore() == pair.getLast().isBefore()) {
                return Optional.empty();
            }
            if (pair.stream().allMatch(observation -> observation.value().isPresent())) {
                completePairs.addAll(pair);
            }
        }
        return Optional.of(split(completePairs, true))
                .filter(samples -> samples.getRepeatCount() >= Estimate.MIN_SAMPLE_SIZE);
    }

    private static RunSamples split(List<Observation> observations, boolean paired) {
        var samples = new RunSamples(new ArrayList<>(), new ArrayList<>(), paired);
        for (Observation observation : observations) {
            observation.value().ifPresent((observation.isBefore() ? samples.before : samples.after)::add);
        }
        return samples;
    }
}
