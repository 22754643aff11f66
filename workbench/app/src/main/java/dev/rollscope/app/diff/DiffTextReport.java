package dev.rollscope.app.diff;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.statediff.StateDiffCell;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.Terminal.Tone;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.TerminalTable;
import java.util.ArrayList;
import java.util.List;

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
            StateDiff diff = StateDiff.of(analysis.comparison(), divergence, _ -> true);
            List<String> titles = diff.sides().stream().map(diff::title).toList();
            differences(diff, titles);
            diff.laterStates().ifPresent(later -> differences(later, titles));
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
        for (StateDiffCell cell : diff.row(difference).cells()) {
            String text = cell.text(VALUE_WIDTH);
            row.add(
                    cell instanceof StateDiffCell.Remark remark
                            ? remark == StateDiffCell.Remark.NONE ? "-" : "(" + text + ")"
                            : text);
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
