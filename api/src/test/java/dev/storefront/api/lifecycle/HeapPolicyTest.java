package dev.storefront.api.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeapPolicyTest implements HeapPolicy.Heap {
    private static final long LIVE_BYTES = 20;

    private final List<String> calls = new ArrayList<>();
    private long usedBytes;
    private long gcMillis;
    private HeapPolicy policy;

    @BeforeEach
    void createPolicy() {
        policy = new HeapPolicy(this);
        calls.clear();
    }

    @Test
    void ignoresModerateGrowthAndCheapCollections() {
        usedBytes = LIVE_BYTES + LIVE_BYTES / 2;
        sampleHeap(200, 24);
        assertThat(calls).isEmpty();
    }

    @Test
    void collectsAfterGrowthAndAgainThirtySecondsLater() {
        usedBytes = 2 * LIVE_BYTES;
        sampleHeap(60, 0);
        assertThat(calls).containsExactly("gc");
        sampleHeap(200, 0);
        assertThat(calls).containsExactly("gc", "gc");
    }

    @Test
    void doesNotExpandAfterOneLongPause() {
        sampleHeap(1, 300);
        sampleHeap(200, 0);
        assertThat(calls).isEmpty();
    }

    @Test
    void expandsWhileCollectionIsExpensiveAndShrinksAfterwards() {
        sampleHeap(2, 25);
        assertThat(calls).containsExactly("expand", "gc");
        sampleHeap(500, 5);
        assertThat(calls).containsExactly("expand", "gc");
        sampleHeap(500, 1);
        assertThat(calls).containsExactly("expand", "gc", "shrink", "gc");
    }

    @Test
    void restoresJvmOptionsAfterExpansion() {
        var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String initialRatio = jvm.getVMOption("MinHeapFreeRatio").getValue();
        try (HeapManager manager = new HeapManager()) {
            manager.runFullGc();
            assertThat(manager.getOldGenerationBytes()).isPositive();
            manager.setExpanded(true);
            assertThat(jvm.getVMOption("MinHeapFreeRatio").getValue()).isEqualTo("80");
            manager.setExpanded(false);
        }
        assertThat(jvm.getVMOption("MinHeapFreeRatio").getValue()).isEqualTo(initialRatio);
    }

    private void sampleHeap(int sampleCount, long gcMillisPerSample) {
        for (int i = 0; i < sampleCount; i++) {
            gcMillis += gcMillisPerSample;
            policy.sampleHeap();
        }
    }

    @Override
    public long getOldGenerationBytes() {
        return usedBytes;
    }

    @Override
    public long getGcMillis() {
        return gcMillis;
    }

    @Override
    public void runFullGc() {
        gcMillis += 50;
        usedBytes = LIVE_BYTES;
        calls.add("gc");
    }

    @Override
    public void setExpanded(boolean expanded) {
        calls.add(expanded ? "expand" : "shrink");
    }
}
