package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.survey.Roundup;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How some matches kept a budget. */
final class BudgetReport {
    private static final int SHOWN_CHECKS = 20;

    private record Entry(@Nullable String match, Budget.Check check) {}

    private final List<Entry> entries;
    private final List<String> damagedFiles;

    BudgetReport(Budget budget, Roundup roundup) {
        entries = roundup.matches().stream()
                .flatMap(board -> budget.check(board).stream().map(check -> new Entry(board.match(), check)))
                .toList();
        damagedFiles = roundup.damagedFiles();
    }

    private Budget.Result result() {
        Budget.Result result =
                Budget.resultOf(entries.stream().map(Entry::check).toList());
        return result == Budget.Result.WITHIN && !damagedFiles.isEmpty() ? Budget.Result.UNKNOWN : result;
    }

    ExitCode exitCode() {
        return switch (result()) {
            case WITHIN -> ExitCode.OK;
            case UNKNOWN -> ExitCode.INCONCLUSIVE;
            case OVER -> ExitCode.OVER_BUDGET;
        };
    }

    Value json() {
        return new Fields()
                .text("result", word(result()))
                .value("checks", Fields.list(entries, BudgetReport::json))
                .texts("damaged", damagedFiles)
                .build();
    }

    private static Value json(Entry entry) {
        Budget.Check check = entry.check;
        return new Fields()
                .text("figure", check.figure().key())
                .text("result", word(check.result()))
                .real("value", check.amount())
                .real("limit", check.limit())
                .text("peer", check.card().peer())
                .text("match", entry.match)
                .text("file", check.card().file())
                .text("detail", check.detail())
                .build();
    }

    private static String word(Budget.Result result) {
        return result.name().toLowerCase(Locale.ROOT);
    }

    void print(Terminal terminal) {
        print(Budget.Result.OVER, Terminal.Tone.BAD, "Over budget", terminal);
        print(Budget.Result.UNKNOWN, Terminal.Tone.UNSURE, "Could not be checked against the budget", terminal);
        if (!damagedFiles.isEmpty()) {
            terminal.line("");
            terminal.line(
                    Terminal.Tone.UNSURE,
                    "What is damaged could not be checked: "
                            + Words.list(Listing.first(SHOWN_CHECKS, damagedFiles, file -> file)) + ".");
        }
        if (result() == Budget.Result.WITHIN) {
            terminal.line("");
            terminal.line(Terminal.Tone.GOOD, "Within budget: " + Words.count(entries.size(), "check") + ".");
        }
    }

    private void print(Budget.Result result, Terminal.Tone tone, String heading, Terminal terminal) {
        List<Budget.Check> checks = entries.stream()
                .map(Entry::check)
                .filter(check -> check.result() == result)
                .toList();
        if (!checks.isEmpty()) {
            terminal.line("");
            terminal.line(
                    tone, heading + ": " + Words.number(checks.size()) + " of " + Words.count(entries.size(), "check"));
            Listing.first(
                            SHOWN_CHECKS,
                            checks,
                            check -> check.figure().title() + " of "
                                    + check.card().peer() + " (" + check.card().file() + "): " + check.detail())
                    .forEach(line -> terminal.line("  " + line));
        }
    }
}
