package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The results of checking matches against a budget, as text, JSON and an exit code. */
final class BudgetCheckReport {
    private static final int SHOWN_CHECKS = 20;

    private record Entry(@Nullable String match, Check check) {}

    private final List<Entry> entries;
    private final List<String> damagedFiles;

    BudgetCheckReport(PerformanceBudget budget, MultiMatchPerformanceStatistics figures) {
        entries = figures.matches().stream()
                .flatMap(match -> budget.check(match).stream().map(check -> new Entry(match.match(), check)))
                .toList();
        damagedFiles = figures.damagedFiles();
    }

    private Result result() {
        Result result =
                PerformanceBudget.resultOf(entries.stream().map(Entry::check).toList());
        return result == Result.WITHIN && !damagedFiles.isEmpty() ? Result.UNKNOWN : result;
    }

    ExitCode exitCode() {
        return switch (result()) {
            case WITHIN -> ExitCode.OK;
            case UNKNOWN -> ExitCode.INCONCLUSIVE;
            case OVER -> ExitCode.OVER_BUDGET;
        };
    }

    Value json() {
        return new JsonObjectBuilder()
                .text("result", word(result()))
                .value("checks", JsonObjectBuilder.list(entries, BudgetCheckReport::json))
                .texts("damaged", damagedFiles)
                .build();
    }

    private static Value json(Entry entry) {
        Check check = entry.check;
        return new JsonObjectBuilder()
                .text("figure", check.figure().key())
                .text("result", word(check.result()))
                .real("value", check.value())
                .real("limit", check.limit())
                .text("peer", check.stats().peer())
                .text("match", entry.match)
                .text("file", check.stats().file())
                .text("detail", check.detail())
                .build();
    }

    private static String word(Result result) {
        return result.name().toLowerCase(Locale.ROOT);
    }

    void print(Terminal terminal) {
        print(Result.OVER, Terminal.Tone.BAD, "Over budget", terminal);
        print(Result.UNKNOWN, Terminal.Tone.UNSURE, "Could not be checked against the budget", terminal);
        if (!damagedFiles.isEmpty()) {
            terminal.line("");
            terminal.line(
                    Terminal.Tone.UNSURE,
                    "Damaged files could not be checked: "
                            + MessagePhrases.list(MessagePhrases.first(SHOWN_CHECKS, damagedFiles, file -> file))
                            + ".");
        }
        if (result() == Result.WITHIN) {
            terminal.line("");
            terminal.line(Terminal.Tone.GOOD, "Within budget: " + MessagePhrases.count(entries.size(), "check") + ".");
        }
    }

    private void print(Result result, Terminal.Tone tone, String heading, Terminal terminal) {
        List<Check> checks = entries.stream()
                .map(Entry::check)
                .filter(check -> check.result() == result)
                .toList();
        if (!checks.isEmpty()) {
            terminal.line("");
            terminal.line(
                    tone,
                    heading + ": " + NumberFormatter.whole(checks.size()) + " of "
                            + MessagePhrases.count(entries.size(), "check"));
            MessagePhrases.first(SHOWN_CHECKS, checks, BudgetCheckReport::text)
                    .forEach(line -> terminal.line("  " + line));
        }
    }

    private static String text(Check check) {
        PeerStatistics peer = check.stats();
        return check.figure().title() + " of " + peer.peer() + " (" + peer.file() + "): " + check.detail();
    }
}
