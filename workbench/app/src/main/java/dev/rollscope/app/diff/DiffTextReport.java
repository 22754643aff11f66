package dev.rollscope.app.diff;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.Terminal.Tone;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The report of {@code diff} for people: the verdict first, then the evidence. */
final class DiffTextReport {
    private static final int SHOWN_DIFFERENCES = 25;
    private static final int SHOWN_RANGES = 5;
    private static final int VALUE_WIDTH = 42;

    private final Terminal terminal;
    private final DiagnosisTextReport diagnosis;

    DiffTextReport(Terminal terminal) {
        this.terminal = terminal;
        this.diagnosis = new DiagnosisTextReport(terminal);
    }

    void print(MatchAnalysis analysis, List<MatchAnalysis> all) {
        Verdict verdict = analysis.verdict();
        terminal.line(tone(verdict), verdict.headline());
        terminal.line(verdict.detail());
        if (!analysis.match().ignored().isEmpty()) {
            terminal.line(Tone.UNSURE, IgnoreRuleCoverage.of(analysis).summary() + ".");
        }
        analysis.divergence().ifPresent(divergence -> {
            differences(divergence, divergence.frame(), divergence.differences());
            Optional.ofNullable(divergence.laterStates())
                    .ifPresent(later -> differences(divergence, later.frame(), later.differences()));
            extent(analysis.comparison());
        });
        diagnosis.print(analysis);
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

    private void differences(Divergence divergence, long frame, List<AttributeDifference> differences) {
        if (differences.isEmpty()) {
            return;
        }
        List<String> heading = new ArrayList<>(List.of("At frame " + frame));
        divergence.sides().forEach(side -> heading.add(divergence.odd().contains(side) ? side + " (odd)" : side));
        TerminalTable table = new TerminalTable(heading);
        differences.stream()
                .limit(SHOWN_DIFFERENCES)
                .forEach(difference -> table.add(row(difference, divergence.sides())));
        terminal.line("");
        table.print(terminal);
        if (differences.size() > SHOWN_DIFFERENCES) {
            terminal.line(Tone.ASIDE, "  --json lists all " + NumberFormatter.whole(differences.size()) + ".");
        }
    }

    private static List<String> row(AttributeDifference difference, List<String> sides) {
        List<String> row = new ArrayList<>();
        row.add(difference.path() + (difference.kind() == ValueMismatch.Kind.ORDER ? " (order)" : ""));
        for (String side : sides) {
            Value value = difference.values().get(side);
            String lacking = difference.kind() == ValueMismatch.Kind.MISSING ? "(absent)" : "-";
            row.add(value == null ? lacking : JsonPrinter.brief(value, VALUE_WIDTH));
        }
        return row;
    }

    private void extent(Comparison comparison) {
        String ranges = Wording.list(Wording.first(SHOWN_RANGES, comparison.ranges(), Wording::frames));
        terminal.line("");
        terminal.line("They differ in " + ranges + "."
                + comparison
                        .coverage()
                        .map(covered -> " Compared " + Wording.count(covered.compared(), "frame") + ", from "
                                + covered.span().first() + " to "
                                + covered.span().last() + ".")
                        .orElse(""));
    }

    private void matches(MatchAnalysis shown, List<MatchAnalysis> all) {
        List<Match> matches = all.stream().map(MatchAnalysis::match).toList();
        diagnosis.heading("The logs hold " + all.size() + " matches; --match shows another");
        for (int at = 0; at < all.size(); at++) {
            terminal.line((all.get(at).equals(shown) ? "> " : "  ") + MatchChoiceOption.title(matches, at) + ": "
                    + all.get(at).verdict().headline());
        }
    }
}
