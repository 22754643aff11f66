package dev.rollscope.plugins.triage.cli;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.Terminal.Tone;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The report of {@code triage} for people: the totals, then what to fix, then what could not be judged. */
final class TriageTextReport {
    private static final int SHOWN = 20;

    private final TriageResult triage;
    private final Terminal terminal;

    TriageTextReport(TriageResult triage, Terminal terminal) {
        this.triage = triage;
        this.terminal = terminal;
    }

    void print() {
        terminal.line(
                switch (triage.status()) {
                    case DESYNC -> Tone.BAD;
                    case UNREADABLE, INCONCLUSIVE -> Tone.UNSURE;
                    case IN_SYNC -> Tone.GOOD;
                },
                triage.headline());
        triage.ignoredSummary().ifPresent(summary -> terminal.line(summary + "."));
        Function<TriageResult.Group, List<String>> cells = group -> List.of(
                group.signature(),
                NumberFormatter.whole(group.matches().size()),
                "frame " + group.example().frame().orElseThrow() + " of "
                        + group.example().title());
        table(List.of("Signature", "Matches", "Earliest"), triage.groups(), cells);
        rates("Build", triage.builds());
        rates("Platform", triage.platforms());
        var undecided =
                triage.matches().stream().filter(match -> !match.status().isDecided());
        table(List.of("Not judged", "Why"), undecided.toList(), match -> List.of(match.title(), match.summary()));
        var incomplete = triage.matches().stream()
                .filter(match -> match.status().isDecided() && !match.missing().isEmpty());
        table(
                List.of("Judged without every peer", "No log of"),
                incomplete.toList(),
                match -> List.of(match.title(), TriagedMatch.inWords(match.missing())));
        List<String> passedOver =
                triage.passedOver().stream().map(Path::toString).toList();
        new ReadProblemsReport(triage.problems(), passedOver).print(terminal);
    }

    private void rates(String title, List<DesyncRate> rates) {
        Function<DesyncRate, List<String>> cells = rate -> List.of(
                rate.label(), rate.sample(), rate.percent(), rate.interval(), NumberFormatter.whole(rate.undecided()));
        table(List.of(title, "Desynced", "Rate", "95% interval", "Not judged"), rates, cells);
    }

    private <T> void table(List<String> heading, List<T> items, Function<T, List<String>> row) {
        if (items.isEmpty()) {
            return;
        }
        TerminalTable table = new TerminalTable(heading);
        items.stream().limit(SHOWN).map(row).forEach(table::add);
        terminal.line("");
        table.print(terminal);
        if (items.size() > SHOWN) {
            terminal.line(Tone.ASIDE, "  --json lists all " + NumberFormatter.whole(items.size()) + ".");
        }
    }
}
