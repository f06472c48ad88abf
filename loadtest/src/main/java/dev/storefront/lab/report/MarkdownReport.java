package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders report.md. */
final class MarkdownReport {
    private final List<String> blocks = new ArrayList<>();

    private MarkdownReport() {}

    static String render(Report report) {
        var document = new MarkdownReport();
        document.addText("# ", "Storefront benchmark, " + report.date());
        document.addText("> ", report.partialNotice());
        for (Report.Section section : report.sections()) {
            document.addSummary(report, section);
            document.addCpuAttribution(section);
            section.tables().forEach(document::addTitledTable);
        }
        document.addText("## ", "Configuration");
        report.configurationTables().forEach(document::addTitledTable);
        return String.join("\n\n", document.blocks) + "\n";
    }

    private void addSummary(Report report, Report.Section section) {
        Ranking ranking = section.ranking();
        CostTable costs = CostTable.compute(ranking, report.costSettings());
        addText("## ", section.title());
        addText("", (ranking.headline() + " " + costs.summary()).strip());
        addTable(createSummaryTable(ranking, costs, true));
        Table unranked = createSummaryTable(ranking, costs, false);
        if (!unranked.rows().isEmpty()) {
            addText("", report.unrankedHeading() + ".");
            addTable(unranked);
        }
        addList(Stream.of(
                        section.warnings(),
                        List.of(ranking.method(), section.mockDelay()),
                        costs.assumptions(),
                        section.conditions())
                .flatMap(List::stream)
                .map(MarkdownReport::escapeLine));
    }

    private static Table createSummaryTable(Ranking ranking, CostTable costs, boolean likeForLike) {
        List<List<String>> rows = IntStream.range(0, ranking.rows().size())
                .filter(index -> ranking.rows().get(index).likeForLike() == likeForLike)
                .mapToObj(index ->
                        createSummaryRow(ranking.rows().get(index), costs.rows().get(index)))
                .toList();
        List<String> headings = Stream.of(ranking.headings(), costs.headings(), List.of("Marks"))
                .flatMap(List::stream)
                .toList();
        return new Table("", headings, rows, false);
    }

    private static List<String> createSummaryRow(Ranking.Row row, CostTable.Row costRow) {
        return Stream.concat(
                        Stream.concat(row.cells().stream(), costRow.cells().stream())
                                .map(Cell::format),
                        Stream.of(String.join(", ", row.marks())))
                .toList();
    }

    private void addCpuAttribution(Report.Section section) {
        addText("### ", "Why: where the CPU time goes");
        addTable(section.cpuAttribution().table());
        addText("", section.cpuAttribution().note());
        addList(section.flameGraphs().stream()
                .map(link -> "[Flame graph of " + Table.escape(link.target()) + "](" + link.href() + ")"));
    }

    private void addTitledTable(Table table) {
        addText("### ", table.title());
        addTable(table);
    }

    private void addTable(Table table) {
        if (!table.rows().isEmpty()) {
            blocks.add(table.toMarkdown().stripTrailing());
        }
    }

    private void addText(String prefix, String text) {
        if (!text.isEmpty()) {
            blocks.add(prefix + escapeLine(text));
        }
    }

    private void addList(Stream<String> markdownItems) {
        String list = markdownItems.map(item -> "- " + item).collect(joining("\n"));
        if (!list.isEmpty()) {
            blocks.add(list);
        }
    }

    /** Also escapes what starts a heading, quotation or list. */
    private static String escapeLine(String text) {
        return Table.escape(text.strip()).replaceFirst("^[#>+-]", "\\\\$0").replaceFirst("^(\\d+)([.)] )", "$1\\\\$2");
    }
}
