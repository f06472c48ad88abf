package dev.storefront.lab.report;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.result.Run;
import java.util.List;
import java.util.Map;

/** Creates complete reports with the default cost settings. */
final class SampleReport {
    private SampleReport() {}

    static Report create(Run... runs) {
        return Report.of(List.of(runs), List.of(), List.of(), CostSettings.from(new EnvironmentVariables(Map.of())));
    }

    static String renderMarkdown(Run... runs) {
        return MarkdownReport.render(create(runs));
    }
}
