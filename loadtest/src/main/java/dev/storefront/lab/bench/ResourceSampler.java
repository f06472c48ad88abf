package dev.storefront.lab.bench;

import dev.storefront.lab.environment.OtherProgramMonitor;
import dev.storefront.lab.environment.ProcFiles;
import dev.storefront.lab.environment.ResourceMonitor;
import dev.storefront.lab.environment.TargetServer;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.result.BackendCallCounts;
import dev.storefront.lab.result.CpuUsage;
import dev.storefront.lab.result.LoadResult;
import dev.storefront.lab.result.Measurement;
import dev.storefront.launcher.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Samples resource usage from a generator's first request to its last. */
final class ResourceSampler {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private ResourceSampler() {}

    static Measurement measure(
            TestEnvironment testEnvironment,
            TargetServer server,
            LoadGeneratorProcess generatorProcess,
            int level,
            Optional<BackendCallCounts> initialCallCounts) {
        generatorProcess.awaitStart(server);
        long startNanos = System.nanoTime();
        Optional<ResourceMonitor> target = server.startMonitor();
        ResourceMonitor generator = generatorProcess.startMonitor();
        // Sampled only at the start and end, because the lab's own CPU use competes with the target.
        Map<String, ResourceMonitor> backends = testEnvironment.startBackendMonitors();
        OtherProgramMonitor otherPrograms = testEnvironment.startOtherProgramMonitor();

        var samples = new ArrayList<Measurement.Sample>();
        CpuUsage targetCpu = CpuUsage.NONE;
        CpuUsage generatorCpu = CpuUsage.NONE;
        ProcFiles.Ticks machineTicks = ProcFiles.SYSTEM.readMachineTicks();
        double generatorCores = 0;
        double seconds;
        boolean ended;
        do {
            ended = Polling.waitUntil(INTERVAL, generatorProcess::hasEnded);
            seconds = (System.nanoTime() - startNanos) / 1e9;
            CpuUsage targetNow = target.map(ResourceMonitor::readCpu).orElse(CpuUsage.NONE);
            CpuUsage generatorNow = generator.readCpu();
            if (generatorNow.elapsedSeconds() > generatorCpu.elapsedSeconds()) { // Otherwise it has exited.
                generatorCores = computeCores(generatorCpu, generatorNow);
            }
            ProcFiles.Ticks machineNow = ProcFiles.SYSTEM.readMachineTicks();
            // A short final interval would mostly measure the generator's shutdown.
            if (!ended || samples.isEmpty() || seconds - samples.getLast().elapsedSeconds() > 0.5) {
                samples.add(new Measurement.Sample(
                        seconds,
                        computeCores(targetCpu, targetNow),
                        generatorCores,
                        machineNow.getUtilizationSince(machineTicks),
                        target.flatMap(ResourceMonitor::readMemory).orElse(null)));
            }
            otherPrograms.sampleProcesses();
            targetCpu = targetNow;
            generatorCpu = generatorNow;
            machineTicks = machineNow;
        } while (!ended);

        var cpu = new TreeMap<String, CpuUsage>();
        backends.forEach((name, monitor) -> cpu.put(name, monitor.readCpu()));
        cpu.put(Measurement.GENERATOR, generatorCpu);
        cpu.put(Measurement.TARGET, targetCpu);
        cpu.values().removeIf(CpuUsage.NONE::equals);
        LoadResult load = generatorProcess.awaitResult();
        Optional<BackendCallCounts> calls = initialCallCounts.flatMap(earlier ->
                testEnvironment.getBackends().map(now -> now.readCallCounts().subtract(earlier)));
        return new Measurement(
                level,
                seconds,
                load,
                cpu,
                samples,
                calls.orElse(null),
                target.flatMap(ResourceMonitor::getCpuBreakdown).orElse(null),
                otherPrograms.getCpuSecondsByProgram());
    }

    private static double computeCores(CpuUsage earlier, CpuUsage later) {
        return new CpuUsage(
                        later.elapsedSeconds() - earlier.elapsedSeconds(),
                        later.usedSeconds() - earlier.usedSeconds(),
                        0,
                        0)
                .getCores();
    }
}
