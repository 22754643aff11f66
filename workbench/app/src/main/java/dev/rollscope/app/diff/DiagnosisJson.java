package dev.rollscope.app.diff;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.NotChecked;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.model.value.Value;
import java.util.Objects;

/** The parts of {@code diff --json} that say why. */
final class DiagnosisJson {
    private DiagnosisJson() {}

    static void addTo(Fields report, Analysis analysis) {
        report.value("causes", Fields.list(analysis.causes(), DiagnosisJson::cause))
                .value("notChecked", Fields.list(analysis.notChecked(), DiagnosisJson::notChecked))
                .value("findings", Fields.list(analysis.findings(), DiagnosisJson::finding))
                .value(
                        "spread",
                        EarlySpread.of(analysis).map(DiagnosisJson::spread).orElse(null));
    }

    private static Value cause(Cause cause) {
        return new Fields()
                .text("id", cause.id())
                .text("title", cause.title())
                .text("confidence", cause.confidence().label())
                .text("summary", cause.summary())
                .texts("evidence", cause.evidence().stream().map(Evidence::text).toList())
                .value("links", Fields.list(cause.evidence(), DiagnosisJson::link))
                .text("next", cause.next())
                .build();
    }

    private static Value link(Evidence evidence) {
        return new Fields()
                .whole("frame", evidence.frame())
                .text("peer", evidence.peer())
                .whole("pass", evidence.pass().isPresent() ? evidence.pass().getAsInt() : null)
                .text("path", Objects.toString(evidence.path(), null))
                .build();
    }

    private static Value notChecked(NotChecked rule) {
        return new Fields()
                .text("id", rule.id())
                .text("title", rule.title())
                .text("reason", rule.reason())
                .value("failed", Value.of(rule.failed()))
                .build();
    }

    private static Value finding(Finding finding) {
        return new Fields()
                .text("id", finding.id())
                .text("title", finding.title())
                .text("detail", finding.detail())
                .whole("frame", finding.frame())
                .text("path", Objects.toString(finding.path(), null))
                .build();
    }

    private static Value spread(EarlySpread early) {
        return new Fields()
                .whole("through", early.through())
                .value("complete", Value.of(early.spread().shortfall().isEmpty()))
                .value(
                        "attributes",
                        Fields.list(
                                early.spread().onsets(),
                                onset -> new Fields()
                                        .text("path", onset.path().toString())
                                        .whole("frame", onset.frame())
                                        .build()))
                .build();
    }
}
