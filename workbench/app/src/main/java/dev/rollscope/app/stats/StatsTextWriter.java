package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.TerminalTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of {@code stats} for people: a table for each match, with a column for each peer. */
final class StatsTextWriter {
    private static final int SHOWN_PARTS = 8;

    private final Match match;
    private final List<PeerReport> peers;
    private final MatchStatistics board;
    private final TerminalTable table;

    private StatsTextWriter(List<PeerReport> peers, String title) {
        this.peers = peers;
        match = peers.getFirst().match();
        board = PeerReport.board(peers);
        table = new TerminalTable(
                Stream.concat(Stream.of(title), match.peerNames().stream()).toList());
    }

    static void print(List<List<PeerReport>> reports, Terminal terminal) {
        List<Match> matches =
                reports.stream().map(peers -> peers.getFirst().match()).toList();
        for (int at = 0; at < matches.size(); at++) {
            new StatsTextWriter(reports.get(at), matches.size() > 1 ? MatchChoiceOption.title(matches, at) : "")
                    .print(terminal);
            terminal.line("");
        }
    }

    private void print(Terminal terminal) {
        counts();
        for (Metric metric : Metric.values()) {
            row(
                    metric.title(),
                    peer -> peer.card().value(metric) instanceof MetricValue.Known(double value)
                            ? metric.unit().text(value)
                            : null);
        }
        peers.stream()
                .flatMap(peer -> peer.card().channels().stream())
                .map(PeerStatistics.Channel::name)
                .distinct()
                .limit(SHOWN_PARTS)
                .forEach(name -> row("Channel " + name + ", sent / received", peer -> channel(peer.card(), name)));
        board.zones().stream()
                .limit(SHOWN_PARTS)
                .forEach(zone -> row("Zone " + zone.name() + ", a frame", peer -> zone(peer.card(), zone.name())));
        table.print(terminal);
        board.worstSecond().ifPresent(second -> {
            terminal.line("");
            terminal.line("  Worst second: " + second.summary() + ".");
            terminal.line("  " + second.cause());
        });
        PeerStatistics spikiest = board.worst(Metric.SPIKE_SHARE);
        if (spikiest.spikes().count() > 0) {
            terminal.line("  Spikes on " + Wording.peer(spikiest.peer()) + ": "
                    + spikiest.spikes().describe() + ".");
        }
    }

    private void counts() {
        row(
                "Frames",
                peer -> peer.stats().firstFrame() == null
                        ? null
                        : peer.stats().firstFrame() + " to " + peer.stats().lastFrame());
        row("Settled frames", PeerTotals::settled, count -> NumberFormatter.whole(count));
        row("Passes", PeerTotals::passes, count -> NumberFormatter.whole(count));
        row("Resimulated", PeerTotals::resimulated, count -> NumberFormatter.whole(count));
        row("Rollbacks", PeerTotals::rollbacks, count -> NumberFormatter.whole(count));
        peers.stream()
                .flatMap(peer -> Stream.ofNullable(peer.stats().misses()))
                .flatMap(misses -> misses.keySet().stream())
                .distinct()
                .sorted()
                .forEach(player ->
                        row("Missed guesses of " + match.playerName(player), peer -> misses(peer.stats(), player)));
        row("Duration", PeerTotals::durationMs, millis -> String.format(Locale.ROOT, "%,.1f s", millis / 1000));
        row("Cost of one pass p50", PeerTotals::cost, cost -> DisplayUnit.MILLISECONDS.text(cost.p50() / 1000));
        row("Packets sent", PeerTotals::sent, traffic -> NumberFormatter.whole(traffic.packets()));
        row("Packets received", PeerTotals::received, traffic -> NumberFormatter.whole(traffic.packets()));
    }

    private <T> void row(String label, Function<PeerTotals, @Nullable T> figure, Function<T, String> words) {
        row(
                label,
                peer -> Optional.ofNullable(figure.apply(peer.stats()))
                        .map(words)
                        .orElse(null));
    }

    /** A row that no peer can fill is left out. */
    private void row(String label, Function<PeerReport, @Nullable String> cell) {
        List<Optional<String>> cells = peers.stream()
                .map(peer -> Optional.ofNullable(cell.apply(peer)))
                .toList();
        if (cells.stream().anyMatch(Optional::isPresent)) {
            table.add(Stream.concat(Stream.of(label), cells.stream().map(text -> text.orElse("-")))
                    .toList());
        }
    }

    private static @Nullable String misses(PeerTotals stats, String player) {
        Map<String, Integer> misses = stats.misses();
        Map<String, Integer> guesses = stats.guesses();
        if (misses == null || guesses == null || guesses.getOrDefault(player, 0) == 0) {
            return null;
        }
        int missed = misses.getOrDefault(player, 0);
        int guessed = guesses.getOrDefault(player, 0);
        return NumberFormatter.whole(missed) + " of " + NumberFormatter.whole(guessed) + " ("
                + NumberFormatter.percent(missed, guessed) + ")";
    }

    private static @Nullable String channel(PeerStatistics card, String name) {
        return card.channels().stream()
                .filter(channel -> channel.name().equals(name))
                .map(channel -> DisplayUnit.BYTES_PER_SECOND.text(channel.sent()) + " / "
                        + DisplayUnit.BYTES_PER_SECOND.text(channel.received()))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String zone(PeerStatistics card, String name) {
        return card.zone(name)
                .map(zone -> DisplayUnit.MILLISECONDS.text(zone.total()))
                .orElse(null);
    }
}
