package dev.storefront.api.lifecycle;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Applies {@link HeapPolicy} to this JVM. */
@Component
final class HeapManager implements HeapPolicy.Heap, AutoCloseable {
    private static final String MIN_FREE_OPTION = "MinHeapFreeRatio";
    private static final String MAX_FREE_OPTION = "MaxHeapFreeRatio";

    private final HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    // Of the heap's pools, only the old generation supports a usage threshold.
    private final List<MemoryPoolMXBean> oldGenerationPools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();
    private final Disposable.Swap sampling = Disposables.swap();
    private String configuredMinFreeRatio = "";
    private String configuredMaxFreeRatio = "";

    /** Runs a full collection, and then samples the heap periodically. Other collectors size the heap themselves. */
    void start() {
        if (!Boolean.parseBoolean(jvm.getVMOption("UseSerialGC").getValue())) {
            return;
        }
        HeapPolicy policy = new HeapPolicy(this);
        sampling.update(Flux.interval(HeapPolicy.SAMPLE_INTERVAL, Schedulers.boundedElastic())
                .onBackpressureDrop()
                .subscribe(_ -> policy.sampleHeap()));
    }

    @Override
    public long getOldGenerationBytes() {
        return oldGenerationPools.stream()
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }

    @Override
    public long getGcMillis() {
        return collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }

    @Override
    public void runFullGc() {
        System.gc();
    }

    /** Each full collection sizes the old generation from these options, and the young generation from the old. */
    @Override
    public void setExpanded(boolean expanded) {
        if (expanded) {
            configuredMinFreeRatio = jvm.getVMOption(MIN_FREE_OPTION).getValue();
            configuredMaxFreeRatio = jvm.getVMOption(MAX_FREE_OPTION).getValue();
            jvm.setVMOption(MAX_FREE_OPTION, "100");
            jvm.setVMOption(MIN_FREE_OPTION, "80");
        } else {
            jvm.setVMOption(MIN_FREE_OPTION, configuredMinFreeRatio);
            jvm.setVMOption(MAX_FREE_OPTION, configuredMaxFreeRatio);
        }
    }

    @Override
    public void close() {
        sampling.dispose();
    }
}
