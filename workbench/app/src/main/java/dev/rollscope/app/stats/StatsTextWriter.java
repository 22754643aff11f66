package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.TerminalTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints {@code stats} as text: a table for each match, with a column for each peer. */
final class StatsTextWriter {
    /** The most channels, and the most zones, that get a row. */
    private static final int MAX_DETAIL_ROWS = 8;

    private final Match match;
    private final MatchStatistics statistics;
    private final TerminalTable table;

    private StatsTextWriter(Match match, MatchStatistics statistics, String title) {
        this.match = match;
        this.statistics = statistics;
        table = new TerminalTable(
                Stream.concat(Stream.of(title), match.peerNames().stream()).toList());
    }

    static void printMatches(List<Match> matches, List<MatchStatistics> statistics, Terminal terminal) {
        for (int at = 0; at < matches.size(); at++) {
            String title = matches.size() > 1 ? MatchChoiceOption.title(matches, at) : "";
            new StatsTextWriter(matches.get(at), statistics.get(at), title).print(terminal);
            terminal.line("");
        }
    }

    static void printBuilds(List<MatchStatistics> matches, Terminal terminal) {
        for (BuildStatistics build : BuildStatistics.of(matches)) {
            terminal.line(Terminal.Tone.HEADING, build.title() + ": " + build.size());
            TerminalTable table = new TerminalTable(BuildStatistics.HEADING);
            build.rows().forEach(table::add);
            table.print(terminal);
            terminal.line("");
        }
    }

    private void print(Terminal terminal) {
        addTotals();
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            row(
                    figure.title(),
                    peer -> Optional.of(peer.value(figure).orNaN())
                            .filter(Double::isFinite)
                            .map(figure.unit()::text));
        }
        statistics.peers().stream()
                .flatMap(peer -> peer.channels().stream())
                .map(PeerStatistics.Channel::name)
                .distinct()
                .limit(MAX_DETAIL_ROWS)
                .forEach(name -> row("Channel " + name + ", sent / received", peer -> channel(peer, name)));
        statistics.zones().stream()
                .limit(MAX_DETAIL_ROWS)
                .map(PeerStatistics.Zone::name)
                .forEach(name -> row("Zone " + name + ", per frame", peer -> zone(peer, name)));
        table.print(terminal);
        statistics.worstSecond().ifPresent(second -> {
            terminal.line("");
            terminal.line("  Worst second: " + second.summary() + ".");
            terminal.line("  " + second.cause());
        });
        PeerStatistics spikiest = statistics.worst(PerformanceFigure.SPIKE_SHARE);
        if (spikiest.spikes().count() > 0) {
            terminal.line("  Spikes on " + MessagePhrases.peer(spikiest.peer()) + ": "
                    + spikiest.spikes().describe() + ".");
        }
    }

    private void addTotals() {
        totalRow("Frames", PeerTotals::frames, frames -> frames.first() + " to " + frames.last());
        totalRow("Settled frames", PeerTotals::settled, count -> NumberFormatter.whole(count));
        totalRow("Passes", PeerTotals::passes, count -> NumberFormatter.whole(count));
        totalRow("Resimulated", PeerTotals::resimulated, count -> NumberFormatter.whole(count));
        totalRow("Rollbacks", PeerTotals::rollbacks, count -> NumberFormatter.whole(count));
        statistics.peers().stream()
                .flatMap(peer -> Stream.ofNullable(peer.totals().misses()))
                .flatMap(misses -> misses.keySet().stream())
                .distinct()
                .sorted()
                .forEach(player -> row("Mispredictions of " + match.playerName(player), peer -> misses(peer, player)));
        totalRow("Duration", PeerTotals::durationMs, millis -> NumberFormatter.fixed(millis / 1000, 1) + " s");
        totalRow("Cost of one pass p50", PeerTotals::cost, cost -> DisplayUnit.MILLISECONDS.text(cost.p50() / 1000));
        totalRow("Packets sent", PeerTotals::sent, traffic -> NumberFormatter.whole(traffic.packets()));
        totalRow("Packets received", PeerTotals::received, traffic -> NumberFormatter.whole(traffic.packets()));
    }

    private <T> void totalRow(String label, Function<PeerTotals, @Nullable T> total, Function<T, String> text) {
        row(label, peer -> Optional.ofNullable(total.apply(peer.totals())).map(text));
    }

    /** A row that no peer can fill is left out. */
    private void row(String label, Function<PeerStatistics, Optional<String>> cell) {
        List<Optional<String>> cells = statistics.peers().stream().map(cell).toList();
        if (cells.stream().anyMatch(Optional::isPresent)) {
            table.add(Stream.concat(Stream.of(label), cells.stream().map(text -> text.orElse("-")))
                    .toList());
        }
    }

    private static Optional<String> misses(PeerStatistics peer, String player) {
        return Optional.ofNullable(peer.totals().misses())
                .map(byPlayer -> byPlayer.get(player))
                .map(count -> NumberFormatter.whole(count.missed()) + " of " + NumberFormatter.whole(count.predicted())
                        + " (" + NumberFormatter.percent(count.missed(), count.predicted()) + ")");
    }

    private static Optional<String> channel(PeerStatistics peer, String name) {
        return peer.channels().stream()
                .filter(channel -> channel.name().equals(name))
                .map(channel -> DisplayUnit.BYTES_PER_SECOND.text(channel.sent()) + " / "
                        + DisplayUnit.BYTES_PER_SECOND.text(channel.received()))
                .findFirst();
    }

    private static Optional<String> zone(PeerStatistics peer, String name) {
        return peer.zone(name).map(zone -> DisplayUnit.MILLISECONDS.text(zone.total()));
    }
}
