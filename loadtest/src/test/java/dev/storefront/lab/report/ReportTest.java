package dev.storefront.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.lab.Lab;
import dev.storefront.lab.result.BackendCallCounts;
import dev.storefront.lab.result.CpuBreakdown;
import dev.storefront.lab.result.PlannedRun;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.RunConfiguration;
import dev.storefront.lab.result.SampleRun;
import dev.storefront.lab.result.WarmUpResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path directory;

    @Test
    void rebuildsReportFromStoredRuns() throws IOException {
        Path resultDirectory = storeRuns(
                "out",
                SampleRun.createWithCpuCost("go", 400, 1),
                SampleRun.createWithCpuCost("java", 100, 1),
                SampleRun.createWithCpuCost("java-same-work", 280, 1),
                SampleRun.createWithCpuCost("java-same-work", 300, 2),
                SampleRun.createWithCpuCost("java-same-work", 350, 3));

        assertThat(Lab.createCommandLine().execute("report", resultDirectory.toString()))
                .isZero();

        assertThat(resultDirectory.resolve("report.md"))
                .content(UTF_8)
                .containsSubsequence(
                        "| java-same-work | 309 (",
                        "| go | 400 (one repeat) | 1.30× |",
                        "Not ranked",
                        "| java | 100 (one repeat) | 0.32× |",
                        "300 (280–350)");
        assertThat(Files.readAllLines(resultDirectory.resolve("results.csv")))
                .hasSize(6)
                .satisfies(lines -> assertThat(lines.getFirst())
                        .startsWith(
                                "target,scenario,profile,rate,repeat,valid,requests,rps,failed,dropped,p50_ms,p95_ms,"
                                        + "p99_ms,cpu_us_per_request,cpu_pct_of_limit,mem_idle_mib,mem_avg_mib,mem_max_mib,"
                                        + "mem_after_mib,startup_ms,"))
                .anyMatch(line ->
                        line.startsWith("go,home,constant,500,1,true,6000,500,0,0,30,39,41,400,10,50,50,50,50,900,"));
    }

    @Test
    void listsInvalidRunAndExcludesItFromRatios() {
        Run runWithMissingCalls = SampleRun.create(run -> {
            run.target = "rust";
            run.calls = new BackendCallCounts(0, 6000, 6000, 0);
            run.targetCores = second -> 0.001;
        });

        assertThat(SampleReport.renderMarkdown(
                        SampleRun.createWithCpuCost("java", 100, 1),
                        SampleRun.createWithCpuCost("go", 400, 1),
                        runWithMissingCalls))
                .contains(
                        "No valid run: rust.",
                        "Invalid: rust, repeat 1: made 0 Postgres calls",
                        "| rust, invalid |",
                        "java (not like for like) ÷ go")
                .doesNotContain("÷ rust", "invalid ÷");
    }

    @Test
    void marksLostRequestsAndValidityNotes() {
        assertThat(SampleReport.renderMarkdown(SampleRun.create(run -> {
                    run.dropped = 30;
                    run.warmUp = new WarmUpResult(60, false, List.of());
                })))
                .contains("| 0.5% lost, ‡ |", "‡ go: CPU per request was not stable after 60 s");
    }

    @Test
    void invertsThroughputSoThatHigherRatioIsWorse() {
        assertThat(SampleReport.renderMarkdown(
                        SampleRun.create(run -> run.profile = Profile.SATURATION), SampleRun.create(run -> {
                            run.profile = Profile.SATURATION;
                            run.target = "python";
                            run.targetCores = _ -> 0.2;
                            run.seconds = 24;
                            run.p99Millis = 123;
                        })))
                .contains("| python ÷ go | 1.00× † | 3.00× † | 1.00× | 2.00× † |");
    }

    @Test
    void explainsLatencyCpuAndConfiguration() {
        assertThat(SampleReport.renderMarkdown(SampleRun.create(run -> {
                    run.configuration = new RunConfiguration(Map.of("GOGC", "10"), 256, 50, 20);
                    run.cpuBreakdown = new CpuBreakdown(0.9, 0.3, 0.12, null);
                    run.otherCpuSeconds = Map.of("indexer", 1.2, "backup", 6.0, "cron", 0.01);
                })))
                .contains(
                        "delays 100% of requests by 50 ± 20 ms. That alone makes a mean of 50.0 ms and a p99 of 69.6 ms",
                        "| go | 75.0% | 25.0% | 10.0% | – |",
                        "Other programs' CPU, in cores: backup 0.50, indexer 0.10.",
                        "| 2 CPUs, 256 MiB | GOGC=10 |");
        assertThat(SampleReport.renderMarkdown(SampleRun.create(run -> run.endpoint = "health")))
                .contains("No request in this workload waits for the mock's delay.");
    }

    @Test
    void reportsMissingPlannedRunsAndLinksExistingFlameGraphs() {
        Run run = SampleRun.create(sample -> sample.target = "go #1");
        var results = new ResultDirectory(storeRuns("out", run));
        results.writePlan(Stream.of("go #1", "rust")
                .map(target -> new PlannedRun(target, run.benchmarkCase(), 1))
                .toList());
        results.writeFile("flamegraphs/go #1-home.svg", "<svg/>");
        results.writeFile("flamegraphs/go #1-mixed.html", "<html/>");

        Report.write(results);

        for (String fileName : List.of("report.md", "report.html")) {
            assertThat(results.path().resolve(fileName))
                    .content(UTF_8)
                    .contains(
                            "Partial report: missing 1 of 2 planned runs, for rust.", "flamegraphs/go%20%231-home.svg")
                    .doesNotContain("-mixed.html");
        }
    }

    @Test
    void unequalRepeatCountsWithoutPlanArePartial() {
        Run go = SampleRun.create(_ -> {});
        Run rust = SampleRun.create(run -> run.target = "rust");

        assertThat(SampleReport.create(go, rust).partialNotice()).isEmpty();
        assertThat(SampleReport.create(go, rust, go).partialNotice()).startsWith("Partial report");
    }

    @Test
    void targetNameStaysTextInEveryFormat() {
        Run run = SampleRun.createWithCpuCost("-</script><b>|[a](b)&lt;_c_", 100, 1);

        assertThat(HtmlReport.render(SampleReport.create(run)))
                .contains("echarts")
                .doesNotContain("<script src", "<link", "</script><b>");
        assertThat(SampleReport.renderMarkdown(run))
                .contains("\n\\-\\</script>\\<b>\\|\\[a\\](b)\\&lt;\\_c\\_, the only")
                .doesNotContain("><b>", "[a](b)");
        assertThat(ResultsCsv.render(List.of(run))).contains("\n'-</script>");
    }

    @Test
    void failedRunShowsReasonWithoutMetricsAndKeepsOtherRows() throws IOException {
        Run java = SampleRun.createWithCpuCost("java", 100, 1);
        Run failedRun = Run.createFailed(
                java.target(), java.benchmarkCase(), 1, java.startedAt(), java.metadata(), 2, "it exited");
        Path resultDirectory = storeRuns("out", failedRun, SampleRun.createWithCpuCost("go", 400, 1));

        assertThat(Lab.createCommandLine().execute("report", resultDirectory.toString()))
                .isZero();

        assertThat(resultDirectory.resolve("report.md"))
                .content(UTF_8)
                .contains(
                        "Invalid: java, repeat 1: not measured: it exited.",
                        "invalid | – | – |",
                        "| go | 30.0 / 41.0 |")
                .doesNotContain("NaN", "% lost");
        assertThat(Files.readAllLines(resultDirectory.resolve("results.csv")).get(1))
                .startsWith("java,home,constant,500,1,false,,,");
    }

    @Test
    void rejectsOutputDirectoryThatContainsRuns() {
        Path existingDirectory = storeRuns("used", SampleRun.createWithCpuCost("go", 400, 1));

        assertThatThrownBy(() -> ResultDirectory.create(existingDirectory))
                .hasMessageContaining("already contains runs");
    }

    private Path storeRuns(String name, Run... runs) {
        ResultDirectory results = ResultDirectory.create(directory.resolve(name));
        Stream.of(runs).forEach(results::addRun);
        return results.path();
    }
}
