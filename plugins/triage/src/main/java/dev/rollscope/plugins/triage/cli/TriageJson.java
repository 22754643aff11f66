package dev.rollscope.plugins.triage.cli;

import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.triage.Outcome;
import dev.rollscope.plugins.triage.Rate;
import dev.rollscope.plugins.triage.Status;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report of {@code triage --json}. Scripts depend on its keys: add, never rename. */
final class TriageJson {
    private TriageJson() {}

    static Value of(Triage triage) {
        Fields totals = new Fields().whole("matches", triage.matches().size());
        Stream.of(Status.values()).forEach(status -> totals.whole(status.key(), triage.count(status)));
        Fields report = new Fields()
                .text("summary", triage.headline())
                .value("totals", totals.build())
                .value("groups", Fields.list(triage.groups(), TriageJson::group))
                .value("builds", Fields.list(triage.builds(), rate -> rate("build", rate)))
                .value("platforms", Fields.list(triage.platforms(), rate -> rate("platform", rate)))
                .value("ignored", ignored(triage))
                .value("matches", Fields.list(triage.matches(), TriageJson::match));
        return new ReadingReport(triage.problems(), texts(triage.passedOver()))
                .addTo(report)
                .build();
    }

    private static Value match(Triaged match) {
        Outcome outcome = match.outcome();
        Optional<Outcome.Desync> desync = Optional.ofNullable(outcome.desync());
        return new Fields()
                .text("match", match.name())
                .text("path", match.path().toString())
                .text("verdict", match.status().key())
                .whole("frame", match.frame())
                .text("signature", match.signature().orElse(null))
                .text("summary", match.summary())
                .texts("peers", outcome.peers())
                .texts("odd", desync.map(Outcome.Desync::odd).orElse(List.of()))
                .texts("missing", match.missing())
                .text("build", outcome.build())
                .text("platform", outcome.platform())
                .texts("files", texts(outcome.files()))
                .build();
    }

    private static Value group(Triage.Group group) {
        return new Fields()
                .text("signature", group.signature())
                .whole("count", group.matches().size())
                .text("match", group.example().name())
                .text("path", group.example().path().toString())
                .whole("frame", group.example().frame())
                .build();
    }

    private static Value rate(String key, Rate rate) {
        boolean known = rate.share().isPresent();
        return new Fields()
                .text(key, rate.value())
                .whole("desyncs", rate.desyncs())
                .whole("decided", rate.decided())
                .whole("undecided", rate.undecided())
                .real("rate", known ? rate.share().getAsDouble() : null)
                .real("low", known ? rate.low() : null)
                .real("high", known ? rate.high() : null)
                .build();
    }

    private static Value ignored(Triage triage) {
        return new Fields()
                .texts("rules", texts(triage.ignoreRules()))
                .whole("matches", triage.covered())
                .whole("differing", triage.excused())
                .build();
    }

    private static List<String> texts(List<?> items) {
        return items.stream().map(Object::toString).toList();
    }
}
