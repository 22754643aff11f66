package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.batch.FolderMetrics;
import java.util.Locale;

/** The figures of many matches as percentiles by build and platform. */
final class BuildStatsReport {
    private BuildStatsReport() {}

    static Value json(FolderMetrics metrics) {
        return JsonObjectBuilder.list(BuildStatistics.of(metrics.matches()), BuildStatsReport::json);
    }

    private static Value json(BuildStatistics cohort) {
        JsonObjectBuilder figures = new JsonObjectBuilder();
        for (Metric metric : Metric.values()) {
            figures.value(
                    metric.key(),
                    cohort.percentiles(metric).map(BuildStatsReport::json).orElse(null));
        }
        return new JsonObjectBuilder()
                .text("build", cohort.build())
                .text("platform", cohort.platform())
                .text("role", cohort.role().name().toLowerCase(Locale.ROOT))
                .whole("matches", cohort.matches())
                .whole("logs", cohort.logs().size())
                .value("figures", figures.build())
                .texts("caveats", cohort.pooled().caveats())
                .build();
    }

    private static Value json(Percentiles spread) {
        return StatsJsonWriter.ranks(
                new JsonObjectBuilder().whole("logs", spread.count()).real("min", spread.min()), spread);
    }

    static void print(FolderMetrics metrics, Terminal terminal) {
        for (BuildStatistics cohort : BuildStatistics.of(metrics.matches())) {
            terminal.line(Terminal.Tone.HEADING, cohort.title() + ": " + cohort.size());
            TerminalTable table = new TerminalTable(BuildStatistics.HEADING);
            cohort.rows().forEach(table::add);
            table.print(terminal);
            terminal.line("");
        }
    }
}
