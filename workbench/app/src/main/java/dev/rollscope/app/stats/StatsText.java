package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.MatchOption;
import dev.rollscope.api.cli.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of {@code stats} for people: a table for each match, with a column for each peer. */
final class StatsText {
    private final Match match;
    private final List<Figures> peers;
    private final Table table;

    private StatsText(Match match, String title) {
        this.match = match;
        peers = Figures.of(match);
        table = new Table(
                Stream.concat(Stream.of(title), match.peerNames().stream()).toList());
    }

    static void print(List<Match> matches, Terminal terminal) {
        for (int at = 0; at < matches.size(); at++) {
            if (at > 0) {
                terminal.line("");
            }
            new StatsText(matches.get(at), matches.size() > 1 ? MatchOption.title(matches, at) : "").print(terminal);
        }
    }

    private void print(Terminal terminal) {
        row("Frames", stats -> stats.firstFrame() == null ? null : stats.firstFrame() + " to " + stats.lastFrame());
        row("Settled frames", PeerStats::settled, count -> Words.number(count));
        row("Passes", PeerStats::passes, count -> Words.number(count));
        row("Resimulated", PeerStats::resimulated, count -> Words.number(count));
        row("Rollbacks", PeerStats::rollbacks, count -> Words.number(count));
        row("Deepest rollback", PeerStats::maxDepth, depth -> Words.count(depth, "frame"));
        peers.stream()
                .flatMap(peer -> Stream.ofNullable(peer.stats().misses()))
                .flatMap(misses -> misses.keySet().stream())
                .distinct()
                .sorted()
                .forEach(
                        player -> row("Missed guesses of " + match.playerName(player), stats -> misses(stats, player)));
        row("Duration", PeerStats::durationMs, millis -> String.format(Locale.ROOT, "%,.1f s", millis / 1000));
        row("Cost of a pass, median", PeerStats::cost, cost -> micros(cost.p50()));
        row("  99th percentile", PeerStats::cost, cost -> micros(cost.p99()));
        row("  worst", PeerStats::cost, cost -> micros(cost.max()));
        row("  share spent on re-runs", PeerStats::rerunShare, share -> Math.round(100 * share) + "%");
        row("Sent", PeerStats::sent, StatsText::traffic);
        row("Received", PeerStats::received, StatsText::traffic);
        table.print(terminal);
        List<String> notes = notes();
        if (!notes.isEmpty()) {
            terminal.line("");
            notes.forEach(note -> terminal.line(Terminal.Tone.ASIDE, note));
        }
    }

    private <T> void row(String label, Function<PeerStats, @Nullable T> figure, Function<T, String> words) {
        row(label, stats -> Optional.ofNullable(figure.apply(stats)).map(words).orElse(null));
    }

    /** A row that no peer can fill is left out. */
    private void row(String label, Function<PeerStats, @Nullable String> cell) {
        List<Optional<String>> cells = peers.stream()
                .map(peer -> Optional.ofNullable(cell.apply(peer.stats())))
                .toList();
        if (cells.stream().anyMatch(Optional::isPresent)) {
            table.add(Stream.concat(Stream.of(label), cells.stream().map(text -> text.orElse("-")))
                    .toList());
        }
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (peers.stream().map(Figures::stats).anyMatch(stats -> stats.inferredMisses() && stats.misses() != null)) {
            notes.add("Guesses and misses are inferred: the log does not state them.");
        }
        peers.stream()
                .flatMap(peer -> peer.advice().entrySet().stream())
                .map(advice -> "Missing " + advice.getKey() + " figures. " + advice.getValue())
                .distinct()
                .forEach(notes::add);
        return notes;
    }

    private static @Nullable String misses(PeerStats stats, String player) {
        Map<String, Integer> misses = stats.misses();
        Map<String, Integer> guesses = stats.guesses();
        if (misses == null || guesses == null || guesses.getOrDefault(player, 0) == 0) {
            return null;
        }
        int missed = misses.getOrDefault(player, 0);
        int guessed = guesses.getOrDefault(player, 0);
        return Words.number(missed) + " of " + Words.number(guessed) + " (" + Words.percent(missed, guessed) + ")";
    }

    private static String micros(double micros) {
        return Words.number(Math.round(micros)) + " µs";
    }

    private static String traffic(PeerStats.Traffic traffic) {
        return Words.count(traffic.packets(), "packet") + ", " + Words.count(traffic.bytes(), "byte");
    }
}
