package dev.storefront.lab.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.ResultJson;
import dev.storefront.lab.workload.Resources;
import java.util.List;
import org.mozilla.javascript.Context;

/** The output of cost.js, with one row for each row of a ranking. The page must recompute costs, so it owns the model. */
record CostTable(
        @JsonProperty("headings") List<String> headings,
        @JsonProperty("rows") List<Row> rows,
        @JsonProperty("summary") String summary,
        @JsonProperty("assumptions") List<String> assumptions) {
    static final String SCRIPT = "/report/cost.js";
    private static final String INVOCATION =
            "JSON.stringify(createCostTable(JSON.parse(rowsJson).map((row) => row.costInput), JSON.parse(settingsJson)));";

    record Row(
            @JsonProperty("missesLimit") boolean missesLimit,
            @JsonProperty("monthlyCost") double monthlyCost,
            @JsonProperty("cells") List<Cell> cells) {}

    static CostTable compute(Ranking ranking, CostSettings settings) {
        try (Context context = Context.enter()) {
            context.setInterpretedMode(true);
            var scope = context.initSafeStandardObjects();
            // Data is passed as strings, so that no text from a run is parsed as code.
            scope.put("rowsJson", scope, ResultJson.MAPPER.writeValueAsString(ranking.rows()));
            scope.put("settingsJson", scope, ResultJson.MAPPER.writeValueAsString(settings));
            Object json = context.evaluateString(scope, Resources.readText(SCRIPT) + INVOCATION, SCRIPT, 1, null);
            return ResultJson.MAPPER.readValue(json.toString(), CostTable.class);
        }
    }
}
