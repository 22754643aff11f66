package dev.rollscope.cli.verdict;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.calls.CallTraceRow;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The output of {@code diff --json}. Scripts depend on its keys, so keys may be added but never renamed. */
@PluginApi
public final class DiffJsonReport {
    private DiffJsonReport() {}

    public static StructValue of(MatchAnalysis analysis, List<MatchAnalysis> all, ReadProblemsReport reading) {
        Comparison comparison = analysis.comparison();
        Optional<Divergence> divergence = analysis.divergence();
        Optional<StateDiff> diff = divergence.map(first -> StateDiff.of(comparison, first, _ -> true));
        List<AttributeDifference> differences = diff.map(StateDiff::differences).orElse(List.of());
        Verdict verdict = analysis.verdict();
        JsonObjectBuilder report = outline(analysis)
                .text("detail", verdict.detail())
                .texts("reasons", verdict instanceof Verdict.Inconclusive unsure ? unsure.reasons() : List.of())
                .whole("lastAgreed", divergence.map(Divergence::lastAgreed).orElse(OptionalLong.empty()))
                .whole("hashFrame", comparison.hashFrame())
                .whole("inputFrame", comparison.inputFrame())
                .text("probe", divergence.map(Divergence::probe).orElse(null))
                .value(
                        "trace",
                        divergence
                                .map(first -> trace(comparison, first, first.call()))
                                .orElse(null))
                .value(
                        "earlierTrace",
                        divergence
                                .map(first -> trace(comparison, first, first.earlierCall()))
                                .orElse(null))
                .texts("odd", divergence.map(Divergence::odd).orElse(List.of()))
                .value("differences", JsonObjectBuilder.list(differences, DiffJsonReport::difference))
                .value(
                        "laterStates",
                        diff.flatMap(StateDiff::laterStates)
                                .map(DiffJsonReport::laterStates)
                                .orElse(Value.NULL))
                .value(
                        "ranges",
                        JsonObjectBuilder.list(
                                comparison.ranges(),
                                range -> JsonObjectBuilder.list(List.of(range.first(), range.last()), Value.Int::new)))
                .value("coverage", coverage(comparison.coverage()))
                .value("ignored", ignored(IgnoreRuleCoverage.of(analysis)));
        report.value("causes", JsonObjectBuilder.list(analysis.causes(), DiffJsonReport::cause))
                .value("notChecked", JsonObjectBuilder.list(analysis.notChecked(), DiffJsonReport::notChecked))
                .value("findings", JsonObjectBuilder.list(analysis.findings(), DiffJsonReport::finding))
                .value(
                        "spread",
                        EarlyDesyncSpread.of(analysis)
                                .map(DiffJsonReport::spread)
                                .orElse(null));
        if (all.size() > 1) {
            report.value(
                    "matches", JsonObjectBuilder.list(all, each -> outline(each).build()));
        }
        return reading.addTo(report).build();
    }

    private static JsonObjectBuilder outline(MatchAnalysis analysis) {
        String verdict = switch (analysis.verdict()) {
            case Verdict.InSync _ -> "in-sync";
            case Verdict.Desync _ -> "desync";
            case Verdict.Inconclusive _ -> "inconclusive";
        };
        return new JsonObjectBuilder()
                .text("verdict", verdict)
                .whole("frame", analysis.divergence().map(Divergence::frame).orElse(null))
                .text("match", analysis.match().id())
                .texts("peers", analysis.match().peerNames())
                .text("summary", analysis.verdict().headline());
    }

    private static Value trace(Comparison comparison, Divergence divergence, @Nullable CallDifference call) {
        if (call == null) {
            return Value.NULL;
        }
        CallTraceDiff traces = divergence.traces(comparison, call);
        return new JsonObjectBuilder()
                .whole("frame", call.frame())
                .whole("call", call.index() + 1)
                .text("kind", call.kind().name().toLowerCase(Locale.ROOT))
                .text("style", call.style().noun())
                .text("site", call.site())
                .texts("callers", call.callers())
                .text("summary", call.describe())
                .value("rows", JsonObjectBuilder.list(traces.excerpt(), row -> traceRow(traces.labels(), row)))
                .build();
    }

    private static Value traceRow(List<String> sides, CallTraceRow row) {
        JsonObjectBuilder values = new JsonObjectBuilder();
        for (int side = 0; side < sides.size(); side++) {
            Hash value = row.values().get(side);
            values.text(sides.get(side), value == null ? null : value.text());
        }
        return new JsonObjectBuilder()
                .text("site", row.label())
                .text("status", row.status().name().toLowerCase(Locale.ROOT))
                .value("values", values.build())
                .build();
    }

    private static Value laterStates(StateDiff later) {
        return new JsonObjectBuilder()
                .whole("frame", later.frame())
                .value("differences", JsonObjectBuilder.list(later.differences(), DiffJsonReport::difference))
                .build();
    }

    private static Value difference(AttributeDifference difference) {
        return new JsonObjectBuilder()
                .text("path", difference.path().toString())
                .text("kind", difference.kind().name().toLowerCase(Locale.ROOT))
                .value("values", JsonObjectBuilder.object(difference.values(), value -> value))
                .build();
    }

    private static Value ignored(IgnoreRuleCoverage ignored) {
        boolean counted = ignored.frame().isPresent();
        return new JsonObjectBuilder()
                .texts(
                        "rules",
                        ignored.rules().stream().map(PathPattern::toString).toList())
                .whole("frame", ignored.frame())
                .whole("attributes", counted ? ignored.attributes() : null)
                .whole("differing", counted ? ignored.differing() : null)
                .build();
    }

    private static Value coverage(Optional<Comparison.Coverage> coverage) {
        return new JsonObjectBuilder()
                .whole("first", coverage.map(covered -> covered.span().first()).orElse(null))
                .whole("last", coverage.map(covered -> covered.span().last()).orElse(null))
                .whole("compared", coverage.map(Comparison.Coverage::compared).orElse(0))
                .build();
    }

    private static Value cause(Cause cause) {
        return new JsonObjectBuilder()
                .text("id", cause.id())
                .text("title", cause.title())
                .text("confidence", cause.confidence().label())
                .text("summary", cause.summary())
                .texts("evidence", cause.evidence().stream().map(Evidence::text).toList())
                .value("links", JsonObjectBuilder.list(cause.evidence(), DiffJsonReport::link))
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

    private static Value notChecked(SkippedDiagnosisRule rule) {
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
