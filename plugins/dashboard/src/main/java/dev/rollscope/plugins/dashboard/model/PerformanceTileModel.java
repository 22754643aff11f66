package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What one tile shows. All its figures are of one peer, whom the tile names.
 *
 * @param main the figure that is shown large
 * @param peer the chosen peer with the worst main figure
 * @param checks the budget checks of the tile's figures, for all chosen peers, the worst first
 */
public record PerformanceTileModel(
        SelectedRangeStatistics selection,
        PerformanceTileKind group,
        PerformanceFigure main,
        PeerStatistics peer,
        List<Check> checks) {
    public PerformanceFigureValue value() {
        return peer.value(main);
    }

    public int peerIndex() {
        return selection.indexOf(peer.peer());
    }

    /** Empty if the budget limits none of the tile's figures. */
    public Optional<Result> budgetResult() {
        return checks.stream().findFirst().map(Check::result);
    }

    /** Why the logs' format can never fill this tile, if that is so and the budget does not ask for it. */
    public Optional<String> whyUnavailable() {
        MatchStatistics whole = selection.series().whole();
        boolean extensible =
                whole.peers().stream().anyMatch(each -> each.format().extensible());
        PerformanceFigureValue value = whole.value(group.mainFigure(whole));
        return !extensible && checks.isEmpty() && value instanceof PerformanceFigureValue.Missing(String why)
                ? Optional.of(why)
                : Optional.empty();
    }

    /** The line below the large number. */
    public String detail() {
        int channels = peer.channels().size();
        long deepest = Math.round(peer.value(PerformanceFigure.MAX_DEPTH).orNaN());
        return switch (group) {
            case FRAME_COST, LOSS, ALLOCATION, MISSES, RESIMULATION_COST -> "";
            case ROLLBACKS ->
                peer.value(PerformanceFigure.MEAN_DEPTH) instanceof PerformanceFigureValue.Known(double mean)
                        ? "mean depth " + NumberFormatter.significant(mean, 2) + ", deepest " + deepest
                        : "none";
            case STALLS -> text(peer, "longest wait ", PerformanceFigure.LONGEST_PAUSE, "");
            case HEADROOM -> value().orNaN() < 0 ? "the snapshot ring was overrun" : "free at the worst moment";
            case SPIKES -> peer.spikes().describe();
            case RESIMULATION_LOAD -> "the clients' average";
            case ROUND_TRIP -> text(peer, "p95 ", PerformanceFigure.ROUND_TRIP_P95, "");
            case TRAFFIC ->
                text(peer, "", PerformanceFigure.RECEIVED, " received")
                        + (channels < 2 ? "" : ", " + MessagePhrases.count(channels, "channel"));
            case SNAPSHOTS -> text(peer, "up to ", PerformanceFigure.SNAPSHOTS_LIVE, " in use");
            case VIEWS ->
                NumberFormatter.whole(peer.views().recreations()) + " recreated, "
                        + NumberFormatter.whole(peer.views().rebinds()) + " rebound";
            case CATCH_UP -> "while catching up";
        };
    }

    private static String text(PeerStatistics of, String before, PerformanceFigure figure, String after) {
        return of.value(figure) instanceof PerformanceFigureValue.Known(double value)
                ? before + figure.unit().text(value) + after
                : "";
    }

    /** The worst check in a few words. It names its peer and figure if they are not the ones shown. */
    public String budgetStatus() {
        if (checks.isEmpty()) {
            return "";
        }
        Check check = checks.getFirst();
        PerformanceFigure figure = check.figure();
        String where = check.stats().equals(peer)
                ? ""
                : " on " + MessagePhrases.peer(check.stats().peer());
        return switch (check.result()) {
            case WITHIN -> "Within budget";
            case UNKNOWN -> "Budget not checked";
            case OVER ->
                "Over budget" + where + ": " + (figure == main ? "" : figure.noun() + " ")
                        + (figure.moreIsBetter() ? "below " : "above ")
                        + figure.unit().text(check.limit());
        };
    }

    /** Every figure of the tile for every chosen peer, and each limit that is not kept. */
    public String tooltip() {
        List<String> lines = new ArrayList<>();
        group.figures().forEach(figure -> lines.add(figure.title() + ": " + byPeer(figure)));
        if (group == PerformanceTileKind.TRAFFIC) {
            for (PeerStatistics.Channel channel : peer.channels()) {
                lines.add(
                        channel.name() + " on " + peer.peer() + ": " + DisplayUnit.BYTES_PER_SECOND.text(channel.sent())
                                + " sent, " + DisplayUnit.BYTES_PER_SECOND.text(channel.received()) + " received");
            }
        } else if (group == PerformanceTileKind.SPIKES && peer.spikes().count() > 0) {
            lines.add("On " + peer.peer() + ": " + peer.spikes().describe());
        }
        for (Check check : checks) {
            if (check.result() != Result.WITHIN) {
                lines.add((check.result() == Result.OVER ? "Over budget: " : "Not checked: ")
                        + check.figure().noun() + " of " + check.stats().peer() + ". " + check.detail());
            }
        }
        return String.join("\n", lines);
    }

    private String byPeer(PerformanceFigure figure) {
        return switch (selection.statistics().value(figure)) {
            case PerformanceFigureValue.Known _ ->
                selection.statistics().peers().stream()
                        .map(each -> text(each, each.peer() + " ", figure, ""))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(", "));
            case PerformanceFigureValue.Missing(String advice) -> advice;
            case PerformanceFigureValue.NotApplicable(String reason) -> reason;
        };
    }
}
