package dev.storefront.store;

import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * The class of a database call, which selects its queue when every connection is in use. It is read from the Reactor
 * context, so {@code .contextWrite(Workload.ORDER::addTo)} covers every call upstream that has no workload of its own.
 */
public enum Workload {
    /** Order writes, the reads that they depend on, and the readiness probe. Only these use reserved connections. */
    ORDER(4096, false),
    /** The default: statements that access a few rows by key. */
    LOOKUP(4096, false),
    /** Pages in id order, and the variants of one handle. */
    LIST(4096, false),
    /** A lookup with keys so long that sending them is expensive. */
    LARGE_LOOKUP(512, true),
    SORTED_LIST(512, true),
    SEARCH(512, true);

    final int maxQueueLength;
    /** Expensive workloads together use at most half of the connections. */
    final boolean expensive;

    Workload(int maxQueueLength, boolean expensive) {
        this.maxQueueLength = maxQueueLength;
        this.expensive = expensive;
    }

    public Context addTo(Context context) {
        return context.put(Workload.class, this);
    }

    static Workload readFrom(ContextView context) {
        return context.hasKey(Workload.class) ? context.get(Workload.class) : LOOKUP;
    }
}
