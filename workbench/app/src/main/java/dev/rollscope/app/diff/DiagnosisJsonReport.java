package dev.rollscope.app.diff;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.UncheckedRule;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.value.Value;
import java.util.Objects;

/** The parts of {@code diff --json} that say why. */
final class DiagnosisJsonReport {
    private DiagnosisJsonReport() {}

    static void addTo(JsonObjectBuilder report, MatchAnalysis analysis) {
        report.value("causes", JsonObjectBuilder.list(analysis.causes(), DiagnosisJsonReport::cause))
                .value("notChecked", JsonObjectBuilder.list(analysis.notChecked(), DiagnosisJsonReport::notChecked))
                .value("findings", JsonObjectBuilder.list(analysis.findings(), DiagnosisJsonReport::finding))
                .value(
                        "spread",
                        EarlyDesyncSpread.of(analysis)
                                .map(DiagnosisJsonReport::spread)
                                .orElse(null));
    }

    private static Value cause(Cause cause) {
        return new JsonObjectBuilder()
                .text("id", cause.id())
                .text("title", cause.title())
                .text("confidence", cause.confidence().label())
                .text("summary", cause.summary())
                .texts("evidence", cause.evidence().stream().map(Evidence::text).toList())
                .value("links", JsonObjectBuilder.list(cause.evidence(), DiagnosisJsonReport::link))
                .text("next", cause.next())
                .build();
    }

    private static Value link(Evidence evidence) {
        return new JsonObjectBuilder()
                .whole("frame", evidence.frame())
                .text("peer", evidence.peer())
                .whole("pass", evidence.pass().isPresent() ? evidence.pass().getAsInt() : null)
                .text("path", Objects.toString(evidence.path(), null))
                .build();
    }

    private static Value notChecked(UncheckedRule rule) {
        return new JsonObjectBuilder()
                .text("id", rule.id())
                .text("title", rule.title())
                .text("reason", rule.reason())
                .value("failed", Value.of(rule.failed()))
                .build();
    }

    private static Value finding(Finding finding) {
        return new JsonObjectBuilder()
                .text("id", finding.id())
                .text("title", finding.title())
                .text("detail", finding.detail())
                .whole("frame", finding.frame())
                .text("path", Objects.toString(finding.path(), null))
                .build();
    }

    private static Value spread(EarlyDesyncSpread early) {
        return new JsonObjectBuilder()
                .whole("through", early.through())
                .value("complete", Value.of(early.spread().incompleteReason().isEmpty()))
                .value(
                        "attributes",
                        JsonObjectBuilder.list(
                                early.spread().onsets(),
                                onset -> new JsonObjectBuilder()
                                        .text("path", onset.path().toString())
                                        .whole("frame", onset.frame())
                                        .build()))
                .build();
    }
}
