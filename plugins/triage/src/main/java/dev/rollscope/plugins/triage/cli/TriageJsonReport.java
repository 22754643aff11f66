package dev.rollscope.plugins.triage.cli;

import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.TriageMatchSummary;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.plugins.triage.TriagedMatch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report of {@code triage --json}. Scripts depend on its keys: add, never rename. */
final class TriageJsonReport {
    private TriageJsonReport() {}

    static Value of(TriageResult triage) {
        JsonObjectBuilder totals =
                new JsonObjectBuilder().whole("matches", triage.matches().size());
        Stream.of(TriageStatus.values()).forEach(status -> totals.whole(status.key(), triage.count(status)));
        JsonObjectBuilder report = new JsonObjectBuilder()
                .text("summary", triage.headline())
                .value("totals", totals.build())
                .value("groups", JsonObjectBuilder.list(triage.groups(), TriageJsonReport::group))
                .value("builds", JsonObjectBuilder.list(triage.builds(), rate -> rate("build", rate)))
                .value("platforms", JsonObjectBuilder.list(triage.platforms(), rate -> rate("platform", rate)))
                .value("ignored", ignored(triage))
                .value("matches", JsonObjectBuilder.list(triage.matches(), TriageJsonReport::match));
        return new ReadProblemsReport(triage.problems(), texts(triage.passedOver()))
                .addTo(report)
                .build();
    }

    private static Value match(TriagedMatch match) {
        TriageMatchSummary outcome = match.outcome();
        Optional<TriageMatchSummary.Desync> desync = Optional.ofNullable(outcome.desync());
        return new JsonObjectBuilder()
                .text("match", match.name())
                .text("path", match.path().toString())
                .text("verdict", match.status().key())
                .whole("frame", match.frame())
                .text("signature", match.signature().orElse(null))
                .text("summary", match.summary())
                .texts("peers", outcome.peers())
                .texts("odd", desync.map(TriageMatchSummary.Desync::odd).orElse(List.of()))
                .texts("missing", match.missing())
                .text("build", outcome.build())
                .text("platform", outcome.platform())
                .texts("files", texts(outcome.files()))
                .build();
    }

    private static Value group(TriageResult.Group group) {
        return new JsonObjectBuilder()
                .text("signature", group.signature())
                .whole("count", group.matches().size())
                .text("match", group.example().name())
                .text("path", group.example().path().toString())
                .whole("frame", group.example().frame())
                .build();
    }

    private static Value rate(String key, DesyncRate rate) {
        boolean known = rate.share().isPresent();
        return new JsonObjectBuilder()
                .text(key, rate.value())
                .whole("desyncs", rate.desyncs())
                .whole("decided", rate.decided())
                .whole("undecided", rate.undecided())
                .real("rate", known ? rate.share().getAsDouble() : null)
                .real("low", known ? rate.low() : null)
                .real("high", known ? rate.high() : null)
                .build();
    }

    private static Value ignored(TriageResult triage) {
        return new JsonObjectBuilder()
                .texts("rules", texts(triage.ignoreRules()))
                .whole("matches", triage.matchesWithIgnoredAttributes())
                .whole("differing", triage.matchesWithIgnoredDifferences())
                .build();
    }

    private static List<String> texts(List<?> items) {
        return items.stream().map(Object::toString).toList();
    }
}
