package dev.rollscope.cli.verdict;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.calls.CallTraceRow;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.statediff.StateDiffValue;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.Terminal.Tone;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.PluginApi;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text output of {@code diff}: the verdict first, then the evidence. */
@PluginApi
public record DiffTextReport(Terminal terminal) {
    private static final int SHOWN_DIFFERENCES = 25;
    private static final int SHOWN_RANGES = 5;
    private static final int SHOWN_STEPS = 5;
    private static final int SHOWN_PATHS = 2;
    private static final int VALUE_WIDTH = 42;

    public void print(MatchAnalysis analysis, List<MatchAnalysis> all) {
        Verdict verdict = analysis.verdict();
        terminal.line(tone(verdict), verdict.headline());
        terminal.line(verdict.detail());
        if (!analysis.match().ignored().isEmpty()) {
            terminal.line(Tone.UNSURE, IgnoreRuleCoverage.of(analysis).summary() + ".");
        }
        analysis.divergence().ifPresent(divergence -> {
            StateDiff diff = StateDiff.of(analysis.comparison(), divergence, _ -> true);
            List<String> titles = diff.sides().stream().map(diff::title).toList();
            differences(diff, titles);
            diff.laterStates().ifPresent(later -> differences(later, titles));
            CallDifference call = divergence.call();
            // For a hash after each system, the verdict's "first seen in" says it all.
            if (call != null && call.style() != CallDifference.Style.PROBE) {
                traces(divergence.traces(analysis.comparison(), call));
            }
            extent(analysis.comparison());
        });
        diagnosis(analysis);
        if (all.size() > 1) {
            matches(analysis, all);
        }
    }

    private static Tone tone(Verdict verdict) {
        return switch (verdict) {
            case Verdict.InSync _ -> Tone.GOOD;
            case Verdict.Desync _ -> Tone.BAD;
            case Verdict.Inconclusive _ -> Tone.UNSURE;
        };
    }

    private void differences(StateDiff diff, List<String> titles) {
        List<AttributeDifference> differences = diff.differences();
        if (differences.isEmpty()) {
            return;
        }
        List<String> heading = new ArrayList<>(List.of("At frame " + diff.frame()));
        heading.addAll(titles);
        TerminalTable table = new TerminalTable(heading);
        differences.stream().limit(SHOWN_DIFFERENCES).forEach(difference -> table.add(row(diff, difference)));
        terminal.line("");
        table.print(terminal);
        if (differences.size() > SHOWN_DIFFERENCES) {
            terminal.line(Tone.ASIDE, "  --json lists all " + NumberFormatter.whole(differences.size()) + ".");
        }
    }

    private static List<String> row(StateDiff diff, AttributeDifference difference) {
        List<String> row = new ArrayList<>();
        row.add(difference.path() + (difference.kind() == ValueMismatch.Kind.ORDER ? " (order)" : ""));
        for (StateDiffValue cell : diff.row(difference).cells()) {
            String text = cell.text(VALUE_WIDTH);
            row.add(
                    switch (cell) {
                        case StateDiffValue.Remark.NONE -> "-";
                        case StateDiffValue.Remark _ -> "(" + text + ")";
                        default -> text;
                    });
        }
        return row;
    }

    private void traces(CallTraceDiff traces) {
        List<String> heading = new ArrayList<>(List.of("", "Trace of frame " + traces.frame()));
        heading.addAll(traces.labels());
        TerminalTable table = new TerminalTable(heading);
        for (CallTraceRow row : traces.excerpt()) {
            List<String> cells = new ArrayList<>(List.of(
                    (row.status() == CallTraceRow.Status.DIFFERS ? "> " : "  ") + row.numberText(), row.label()));
            row.values().forEach(value -> cells.add(value == null ? "-" : value.text()));
            table.add(cells);
        }
        terminal.line("");
        table.print(terminal);
    }

    private void extent(Comparison comparison) {
        String ranges =
                MessagePhrases.list(MessagePhrases.first(SHOWN_RANGES, comparison.ranges(), MessagePhrases::frames));
        terminal.line("");
        terminal.line("They differ in " + ranges + "."
                + comparison
                        .coverage()
                        .map(covered -> " Compared " + MessagePhrases.count(covered.compared(), "frame") + ", from "
                                + covered.span().first() + " to "
                                + covered.span().last() + ".")
                        .orElse(""));
    }

    private void matches(MatchAnalysis shown, List<MatchAnalysis> all) {
        List<Match> matches = all.stream().map(MatchAnalysis::match).toList();
        heading("The logs hold " + all.size() + " matches; --match shows another");
        for (int at = 0; at < all.size(); at++) {
            terminal.line((all.get(at).equals(shown) ? "> " : "  ") + MatchChoiceOption.title(matches, at) + ": "
                    + all.get(at).verdict().headline());
        }
    }

    private void diagnosis(MatchAnalysis analysis) {
        analysis.causes().forEach(this::cause);
        EarlyDesyncSpread.of(analysis).map(EarlyDesyncSpread::spread).ifPresent(this::spread);
        if (!analysis.findings().isEmpty()) {
            heading("Findings");
            analysis.findings().forEach(finding -> entry(finding.title(), finding.detail()));
        }
        List<SkippedDiagnosisRule> lacking =
                analysis.notChecked().stream().filter(rule -> !rule.failed()).toList();
        if (analysis.divergence().isPresent()) {
            notChecked("Not checked", lacking.stream());
        } else if (!lacking.isEmpty()) {
            terminal.line(
                    Tone.ASIDE,
                    "Not checked: "
                            + String.join(
                                    ", ",
                                    lacking.stream()
                                            .map(SkippedDiagnosisRule::title)
                                            .toList()) + ". --json says why.");
        }
        notChecked("Broken rules", analysis.notChecked().stream().filter(SkippedDiagnosisRule::failed));
    }

    private void cause(Cause cause) {
        heading(cause.title() + " (" + cause.confidence().label() + ")");
        terminal.line("  " + cause.summary());
        cause.evidence().forEach(evidence -> terminal.line(Tone.ASIDE, "    " + evidence.text()));
        terminal.line("  Next: " + cause.next());
    }

    private void spread(DesyncSpread spread) {
        List<List<DesyncSpread.Onset>> steps = spread.steps();
        if (steps.size() < 2) {
            return;
        }
        heading(spread.title());
        steps.stream()
                .limit(SHOWN_STEPS)
                .forEach(step -> terminal.line("  " + step.getFirst().frame() + "  "
                        + MessagePhrases.list(MessagePhrases.first(
                                SHOWN_PATHS, step, onset -> onset.path().toString()))));
        spread.incompleteReason().ifPresent(why -> terminal.line(Tone.ASIDE, "  " + why));
    }

    /** Rules that lack the same thing share an entry. */
    private void notChecked(String heading, Stream<SkippedDiagnosisRule> rules) {
        Map<String, List<String>> byReason = rules.collect(Collectors.groupingBy(
                SkippedDiagnosisRule::reason,
                LinkedHashMap::new,
                Collectors.mapping(SkippedDiagnosisRule::title, Collectors.toList())));
        if (!byReason.isEmpty()) {
            heading(heading);
            byReason.forEach((reason, titles) -> entry(String.join(", ", titles), reason));
        }
    }

    private void entry(String title, String detail) {
        terminal.line("  " + title);
        terminal.line(Tone.ASIDE, "    " + detail);
    }

    private void heading(String text) {
        terminal.line("");
        terminal.line(Tone.HEADING, text);
    }
}
