package dev.storefront.lab.regression;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.storefront.lab.bench.ScheduledSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Orders the sessions of two revisions for a paired test. */
final class SessionInterleaver {
    private SessionInterleaver() {}

    /** Makes matching sessions adjacent. The base is first in odd repeats only, so that linear drift cancels. */
    static List<ScheduledSession> interleaveSessions(List<ScheduledSession> base, List<ScheduledSession> head) {
        return Stream.concat(base.stream(), head.stream())
                .collect(groupingBy(ScheduledSession::plannedRuns, LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .flatMap(pair -> (pair.getKey().getFirst().repeat() % 2 == 1
                                ? pair.getValue()
                                : pair.getValue().reversed())
                        .stream())
                .toList();
    }
}
