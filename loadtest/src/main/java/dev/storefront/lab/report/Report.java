package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.BenchmarkCase;
import dev.storefront.lab.result.PlannedRun;
import dev.storefront.lab.result.Profile;
import dev.storefront.lab.result.ResultDirectory;
import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.TargetMetadata;
import java.util.Comparator;
import java.util.List;

/** The content of a report, in the structure that report.js reads. {@code partialNotice} is empty if it is complete. */
public record Report(
        @JsonProperty("date") String date,
        @JsonProperty("machine") String machine,
        @JsonProperty("partialNotice") String partialNotice,
        @JsonProperty("unrankedHeading") String unrankedHeading,
        @JsonProperty("costSettings") CostSettings costSettings,
        @JsonProperty("targets") List<String> targetNames,
        @JsonProperty("sections") List<Section> sections,
        @JsonProperty("configurationTables") List<Table> configurationTables) {

    /** A report opens with its most realistic case: a fixed rate, of mixed traffic if there is one. */
    private static final Comparator<BenchmarkCase> SECTION_ORDER = Comparator.comparing(
                    (BenchmarkCase benchmarkCase) -> benchmarkCase.profile() != Profile.CONSTANT)
            .thenComparing(benchmarkCase -> benchmarkCase.profile() == Profile.COLD)
            .thenComparing(benchmarkCase -> !benchmarkCase.scenario().equals("mixed"));

    /** One benchmark case. */
    record Section(
            @JsonProperty("title") String title,
            @JsonProperty("ranking") Ranking ranking,
            @JsonProperty("mockDelay") String mockDelay,
            @JsonProperty("conditions") List<String> conditions,
            @JsonProperty("warnings") List<String> warnings,
            @JsonProperty("cpuAttribution") CpuAttribution cpuAttribution,
            @JsonProperty("flameGraphs") List<FlameGraphLink> flameGraphs,
            @JsonProperty("charts") List<Chart> charts,
            @JsonProperty("tables") List<Table> tables) {}

    /** Writes results.csv, report.md and report.html from the stored runs, and prints each case's result. */
    public static void write(ResultDirectory directory) {
        List<Run> runs = directory.readRuns();
        Report report = of(
                runs,
                directory.findMissingRuns(),
                FlameGraphLink.listFileNames(directory),
                CostSettings.from(new EnvironmentVariables(System.getenv())));
        directory.writeFile("results.csv", ResultsCsv.render(runs));
        directory.writeFile("report.md", MarkdownReport.render(report));
        directory.writeFile("report.html", HtmlReport.render(report));
        System.out.println();
        if (!report.partialNotice.isEmpty()) {
            System.out.println(report.partialNotice);
        }
        for (Section section : report.sections) {
            System.out.println(section.title() + ": " + section.ranking().headline());
            section.warnings().forEach(warning -> System.out.println("  " + warning));
        }
        System.out.println(new BenchmarkDescription(runs).describeConditions());
        System.out.println("Report: " + directory.path().resolve("report.html"));
    }

    static Report of(
            List<Run> runs, List<PlannedRun> missingRuns, List<String> flameGraphFileNames, CostSettings costSettings) {
        var description = new BenchmarkDescription(runs);
        var seriesByCase = Series.groupByCase(runs);
        List<Series> allSeries =
                seriesByCase.values().stream().flatMap(List::stream).toList();
        List<Section> sections = seriesByCase.values().stream()
                .sorted(Comparator.comparing(caseSeries -> caseSeries.getFirst().benchmarkCase(), SECTION_ORDER))
                .map(caseSeries -> createSection(caseSeries, allSeries, description, flameGraphFileNames))
                .toList();
        return new Report(
                runs.getFirst().startedAt(),
                runs.getFirst().metadata().getOrDefault("Machine", ""),
                description.describeMissingRuns(missingRuns),
                "Not ranked, because not like for like: may skip backend calls, as an in-process cache does",
                costSettings,
                description.listTargets().stream().map(TargetMetadata::name).toList(),
                sections,
                description.createTables());
    }

    private static Section createSection(
            List<Series> caseSeries,
            List<Series> allSeries,
            BenchmarkDescription description,
            List<String> flameGraphFileNames) {
        BenchmarkCase benchmarkCase = caseSeries.getFirst().benchmarkCase();
        return new Section(
                benchmarkCase.getTitle(),
                Ranking.of(caseSeries, allSeries),
                MockDelay.describe(caseSeries),
                List.of(description.describeConditions(), CpuAttribution.describeOtherPrograms(caseSeries)),
                new CaseWarnings(caseSeries).listWarnings(),
                CpuAttribution.of(caseSeries),
                caseSeries.stream()
                        .flatMap(series -> FlameGraphLink.find(series, flameGraphFileNames).stream())
                        .toList(),
                Chart.createAll(benchmarkCase, caseSeries),
                new CaseTables(benchmarkCase, caseSeries).createTables());
    }
}
