package dev.storefront.lab.report;

import static java.util.stream.Collectors.joining;

import dev.storefront.lab.result.ResultJson;
import dev.storefront.lab.workload.Resources;
import java.util.stream.Stream;

/** Renders report.html, with its styles, scripts and data inlined so that it opens offline. */
final class HtmlReport {
    private static final String CHART_LIBRARY = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    private HtmlReport() {}

    static String render(Report report) {
        // Escapes "<", so that text from a run cannot close the script element.
        String data = ResultJson.MAPPER.writeValueAsString(report).replace("<", "\\u003c");
        String scripts = Stream.of(
                        Resources.readText(CHART_LIBRARY),
                        "const report = " + data + ";",
                        Resources.readText(CostTable.SCRIPT),
                        Resources.readText("/report/charts.js"),
                        Resources.readText("/report/report.js"))
                .map(script -> "<script>\n" + script + "\n</script>")
                .collect(joining("\n"));
        return Resources.readText("/report/report.html")
                .replace("<!-- styles -->", "<style>\n" + Resources.readText("/report/report.css") + "</style>")
                .replace("<!-- scripts -->", scripts);
    }
}
