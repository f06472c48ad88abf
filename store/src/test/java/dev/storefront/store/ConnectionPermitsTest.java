package dev.storefront.store;

import static dev.storefront.store.Workload.LIST;
import static dev.storefront.store.Workload.LOOKUP;
import static dev.storefront.store.Workload.ORDER;
import static dev.storefront.store.Workload.SEARCH;
import static dev.storefront.store.Workload.SORTED_LIST;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ConnectionPermitsTest {
    private final AtomicLong nanoClock = new AtomicLong();
    private final ConnectionPermits permits = new ConnectionPermits(4, nanoClock::get);
    private final List<Workload> started = new ArrayList<>();

    @Test
    void reservesPermitOnlyAfterRecentOrder() {
        submitTasks(ORDER, 1);
        permits.release(ORDER);
        submitTasks(LIST, 10);
        submitTasks(ORDER, 1);
        assertThat(started).containsExactly(ORDER, LIST, LIST, LIST, ORDER);

        nanoClock.addAndGet(ConnectionPermits.RESERVATION_DURATION.toNanos());
        permits.release(ORDER);

        assertThat(started).endsWith(ORDER, LIST);
    }

    @Test
    void servesOtherWorkloadsBeforeBacklog() {
        submitTasks(LIST, 100);
        assertThat(started).hasSize(4);
        started.clear();
        submitTasks(LOOKUP, 1);
        submitTasks(ORDER, 1);

        for (int i = 0; i < 3; i++) {
            permits.release(LIST);
        }

        assertThat(started).containsExactly(ORDER, LOOKUP, LIST);
    }

    @Test
    void backlogOfOrdersDoesNotStarveReads() {
        submitTasks(ORDER, 100);
        submitTasks(LOOKUP, 1);

        permits.release(ORDER);

        assertThat(started).endsWith(ORDER, LOOKUP);
    }

    @Test
    void expensiveWorkloadsShareHalfOfThePermits() {
        submitTasks(SEARCH, 12);
        submitTasks(SORTED_LIST, 12);
        submitTasks(LOOKUP, 1);

        permits.release(SEARCH);
        permits.release(SEARCH);

        assertThat(started).containsExactly(SEARCH, SEARCH, LOOKUP, SORTED_LIST, SEARCH);
    }

    @Test
    void rejectsOnlyTheWorkloadWhoseQueueIsFull() {
        submitTasks(SEARCH, 2 + SEARCH.maxQueueLength - 1);
        Runnable lastTask = () -> started.add(SEARCH);
        assertThat(permits.submit(SEARCH, lastTask)).isTrue();

        assertThat(permits.submit(SEARCH, () -> {})).isFalse();
        submitTasks(SORTED_LIST, 1);
        permits.cancel(SEARCH, lastTask);
        submitTasks(SEARCH, 1);
    }

    @Test
    void drainsFullQueueOfTasksThatReleaseAtOnce() {
        submitTasks(LOOKUP, 4);
        for (int i = 0; i < LOOKUP.maxQueueLength; i++) {
            permits.submit(LOOKUP, () -> permits.release(LOOKUP));
        }

        permits.release(LOOKUP);

        assertThat(permits.getQueuedCount()).isZero();
    }

    private void submitTasks(Workload workload, int taskCount) {
        for (int i = 0; i < taskCount; i++) {
            assertThat(permits.submit(workload, () -> started.add(workload))).isTrue();
        }
    }
}
