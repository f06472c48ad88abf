package dev.storefront.cache;

import java.util.concurrent.atomic.LongAdder;

/** One tier's counters. A bypass is a read while the tier was unavailable or the catalog version was not current. */
public record CacheStatistics(LongAdder hits, LongAdder misses, LongAdder bypasses) {
    CacheStatistics() {
        this(new LongAdder(), new LongAdder(), new LongAdder());
    }
}
