package dev.rollscope.app.stats;

import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.performance.Cohort;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.Table;
import dev.rollscope.api.survey.Roundup;
import dev.rollscope.model.value.Value;
import java.util.Locale;

/** The figures of many matches as percentiles by build and platform. */
final class Groups {
    private Groups() {}

    static Value json(Roundup roundup) {
        return Fields.list(Cohort.of(roundup.matches()), Groups::json);
    }

    private static Value json(Cohort cohort) {
        Fields figures = new Fields();
        for (Figure figure : Figure.values()) {
            figures.value(figure.key(), cohort.spread(figure).map(Groups::json).orElse(null));
        }
        return new Fields()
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
        return StatsJson.ranks(new Fields().whole("logs", spread.count()).real("min", spread.min()), spread);
    }

    static void print(Roundup roundup, Terminal terminal) {
        for (Cohort cohort : Cohort.of(roundup.matches())) {
            terminal.line(Terminal.Tone.HEADING, cohort.title() + ": " + cohort.size());
            Table table = new Table(Cohort.HEADING);
            cohort.rows().forEach(table::add);
            table.print(terminal);
            terminal.line("");
        }
    }
}
