package dev.storefront.api.lifecycle;

import java.time.Duration;

/**
 * Keeps the heap near the size of the live data, except while that makes garbage collection expensive. By default the
 * serial collector lets promoted garbage grow the heap to its maximum, and under load it copies every pending request
 * out of a small young generation.
 */
final class HeapPolicy {
    /** The JVM's heap, or a test's. */
    interface Heap {
        long getOldGenerationBytes();

        long getGcMillis();

        void runFullGc();

        void setExpanded(boolean expanded);
    }

    static final Duration SAMPLE_INTERVAL = Duration.ofMillis(500);
    private static final int SAMPLES_PER_REVIEW = 60;
    // The heap expands when GC takes 5% of two consecutive intervals, and stays expanded while GC takes 0.5%.
    private static final long EXPAND_GC_MILLIS_PER_SAMPLE = SAMPLE_INTERVAL.toMillis() / 20;
    private static final long RETAIN_GC_MILLIS_PER_REVIEW = SAMPLES_PER_REVIEW * SAMPLE_INTERVAL.toMillis() / 200;
    private static final double MAX_GROWTH = 1.5;
    private static final double MAX_EXPANDED_GROWTH = 2.5;

    private final Heap heap;
    private boolean expanded;
    private boolean previousSampleExpensive;
    private long liveBytes;
    private long gcMillisAtLastSample;
    private long gcMillisAtLastReview;
    private long samplesUntilReview;

    HeapPolicy(Heap heap) {
        this.heap = heap;
        runFullGc();
    }

    void sampleHeap() {
        long gcMillis = heap.getGcMillis();
        boolean expensive = gcMillis - gcMillisAtLastSample >= EXPAND_GC_MILLIS_PER_SAMPLE;
        gcMillisAtLastSample = gcMillis;
        if (expensive && previousSampleExpensive && !expanded) {
            setExpanded(true);
            runFullGc();
            scheduleReview();
        } else if (heap.getOldGenerationBytes() > liveBytes * (expanded ? MAX_EXPANDED_GROWTH : MAX_GROWTH)) {
            runFullGc();
            // The objects of a burst are still live now, so collect again when it may have ended.
            scheduleReview();
        } else if (--samplesUntilReview == 0) {
            reviewHeapSize();
        }
        previousSampleExpensive = expensive;
    }

    private void reviewHeapSize() {
        if (expanded && gcMillisAtLastSample - gcMillisAtLastReview >= RETAIN_GC_MILLIS_PER_REVIEW) {
            scheduleReview();
        } else {
            setExpanded(false);
            runFullGc();
        }
    }

    private void scheduleReview() {
        samplesUntilReview = SAMPLES_PER_REVIEW;
        gcMillisAtLastReview = gcMillisAtLastSample;
    }

    private void setExpanded(boolean requested) {
        if (expanded != requested) {
            expanded = requested;
            heap.setExpanded(requested);
        }
    }

    private void runFullGc() {
        heap.runFullGc();
        liveBytes = heap.getOldGenerationBytes();
        gcMillisAtLastSample = heap.getGcMillis();
    }
}
