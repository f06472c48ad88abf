package dev.storefront.lab.result;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A valid run of 6,000 home page requests in 12 s, whose fields tests modify. */
public final class SampleRun {
    public String target = "go";
    public boolean sameWork = true;
    public Profile profile = Profile.CONSTANT;
    public int repeat = 1;
    public Instant startedAt = Instant.parse("2030-01-01T00:00:00Z");
    public double seconds = 12;
    public double p99Millis = 41;
    public double residentMib = 50;
    public String generator = "k6";
    public String endpoint = "home";
    public int level = 500;
    public Map<String, String> setup = Map.of("Limits", "Not enforced.");
    public long failed;
    public long dropped;
    public BackendCallCounts calls = new BackendCallCounts(6000, 6000, 6000, 0);
    public IntFunction<Double> targetCores = second -> 0.1;
    public IntFunction<Double> generatorCores = second -> 0.2;
    public double machineBusy = 0.4;
    public double mockCores = 0.1;
    public boolean survived = true;
    public RunConfiguration configuration = new RunConfiguration(Map.of("SVC_CPUS", "2"), 512, 30, 10);
    public WarmUpResult warmUp = new WarmUpResult(12, true, List.of(200.0, 200.0));
    public CpuBreakdown cpuBreakdown = new CpuBreakdown(0.8, 0.4, null, null);
    public Map<String, Double> otherCpuSeconds = Map.of();

    public static Run create(Consumer<SampleRun> customizer) {
        var sample = new SampleRun();
        customizer.accept(sample);
        return sample.build();
    }

    public static Run createWithCpuCost(String target, double microsPerRequest, int repeat) {
        return create(run -> {
            run.target = target;
            run.sameWork = !List.of("java", "java-young").contains(target);
            run.repeat = repeat;
            run.targetCores = second -> microsPerRequest * 500 / 1e6;
        });
    }

    private Run build() {
        boolean peer = !List.of("java", "java-same-work", "java-webflux").contains(target);
        var memory = new MemoryUsage(residentMib, 60, 45);
        var latency = new Latency(6000, 31, 30, 39, p99Millis, 50);
        var load = new LoadResult(
                generator,
                2,
                6000,
                failed,
                dropped,
                Map.of(endpoint, 6000L),
                latency,
                Map.of(endpoint, latency),
                List.of(latency));
        List<Measurement.Sample> samples = IntStream.range(0, 12)
                .mapToObj(second -> new Measurement.Sample(
                        second + 1, targetCores.apply(second), generatorCores.apply(second), machineBusy, memory))
                .toList();
        Map<String, CpuUsage> cpu = Map.of(
                Measurement.TARGET, createCpuUsage(targetCores),
                Measurement.GENERATOR, createCpuUsage(generatorCores),
                Measurement.MOCK, new CpuUsage(12, 12 * mockCores, 12 * mockCores, 0));
        return new Run(
                new TargetMetadata(target, target, sameWork, peer, List.of("core"), "1.0", "serve"),
                new BenchmarkCase("home", profile, level, 12),
                repeat,
                startedAt.toString(),
                setup,
                2,
                configuration,
                warmUp,
                new Run.ProcessStatistics(900L, memory, memory, survived),
                new Measurement(level, seconds, load, cpu, samples, calls, cpuBreakdown, otherCpuSeconds),
                List.of(),
                null);
    }

    private static CpuUsage createCpuUsage(IntFunction<Double> cores) {
        double used = IntStream.range(0, 12).mapToDouble(cores::apply).sum();
        return new CpuUsage(12, used, used / 4, 0);
    }
}
