package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.analysis.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What one tile is about. Its first figure is the large one, and the one that is charted. */
public enum Topic {
    FRAME_COST(
            "Frame cost",
            "",
            Figure.FRAME_COST_P95,
            Figure.FRAME_COST_P50,
            Figure.FRAME_COST_P99,
            Figure.FRAME_COST_MAX),
    RERUNS("Re-running", "of cost", Figure.RERUN_SHARE),
    ROLLBACKS("Rollbacks", "", Figure.ROLLBACK_RATE, Figure.MEAN_DEPTH, Figure.MAX_DEPTH),
    MISSES("Miss rate", "of guesses", Figure.MISS_RATE),
    STALLS("Stalls", "", Figure.STALLS, Figure.STALL_RATE, Figure.LONGEST_PAUSE),
    HEADROOM("Ring headroom", "", Figure.RING_HEADROOM),
    SPIKES("Spikes", "of frames", Figure.SPIKE_SHARE),
    FAIRNESS("Fairness", "", Figure.RERUN_BURDEN),
    ROUND_TRIP("Round trip", "p50", Figure.ROUND_TRIP_P50, Figure.ROUND_TRIP_P95),
    LOSS("Loss", "of packets", Figure.LOSS),
    TRAFFIC("Traffic", "out", Figure.SENT, Figure.RECEIVED),
    SNAPSHOTS("Snapshots", "at most", Figure.SNAPSHOT_SIZE, Figure.SNAPSHOTS_LIVE),
    ALLOCATION("Allocation", "a frame", Figure.ALLOCATION),
    VIEWS("Views", "recreated", Figure.RECREATION_SHARE),
    CATCH_UP("Catch-up", "", Figure.CATCH_UP_SPEED);

    private final String title;
    private final String qualifier;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<Figure> figures;

    Topic(String title, String qualifier, Figure... figures) {
        this.title = title;
        this.qualifier = qualifier;
        this.figures = List.of(figures);
    }

    public String title() {
        return title;
    }

    public List<Figure> figures() {
        return figures;
    }

    /** The first of its figures that some peer can give, or else the first. */
    public Figure lead(Scoreboard board) {
        return figures.stream()
                .filter(figure -> board.amount(figure) instanceof Amount.Known)
                .findFirst()
                .orElse(figures.getFirst());
    }

    /** The peer that the tile is about: the worst by its first figure, and of equals the worst by the next. */
    public Scorecard worst(Scoreboard board) {
        Scoreboard tied = board;
        for (Figure figure : figures.subList(figures.indexOf(lead(board)), figures.size())) {
            Amount worst = tied.amount(figure);
            tied = new Scoreboard(
                    board.match(),
                    tied.peers().stream()
                            .filter(card -> card.amount(figure).equals(worst))
                            .toList());
        }
        return tied.peers().getFirst();
    }

    /** The words after the large number. */
    public String qualifier(Figure lead) {
        return lead == figures.getFirst() ? qualifier : lead == Figure.MAX_DEPTH ? "at the deepest" : lead.noun();
    }

    /** The line beneath the large number. It is of the same peer, whose name the tile bears. */
    public String detail(Scorecard card) {
        return switch (this) {
            case FRAME_COST, LOSS, ALLOCATION, MISSES, RERUNS -> "";
            case ROLLBACKS ->
                card.amount(Figure.MEAN_DEPTH) instanceof Amount.Known(double mean)
                        ? "depth " + Words.rounded(BigDecimal.valueOf(mean), 2) + ", at most "
                                + Math.round(card.amount(Figure.MAX_DEPTH).orNaN())
                        : "none";
            case STALLS -> text(card, "longest wait ", Figure.LONGEST_PAUSE, "");
            case HEADROOM ->
                card.amount(Figure.RING_HEADROOM).orNaN() < 0 ? "the ring was overrun" : "free at the fullest";
            case SPIKES -> card.spikes().describe();
            case FAIRNESS -> "its fair share of re-runs";
            case ROUND_TRIP -> text(card, "p95 ", Figure.ROUND_TRIP_P95, "");
            case TRAFFIC -> text(card, "", Figure.RECEIVED, " in") + channels(card);
            case SNAPSHOTS -> text(card, "up to ", Figure.SNAPSHOTS_LIVE, " in use");
            case VIEWS ->
                Words.number(card.views().rebinds()) + " rebound, "
                        + Words.number(card.views().recreations()) + " not";
            case CATCH_UP -> "while catching up";
        };
    }

    private static String text(Scorecard card, String before, Figure figure, String after) {
        return card.amount(figure) instanceof Amount.Known(double value)
                ? before + figure.unit().text(value) + after
                : "";
    }

    private static String channels(Scorecard card) {
        return card.channels().size() < 2
                ? ""
                : ", " + Words.count(card.channels().size(), "channel");
    }

    /** Everything that the tile stands for, peer by peer. */
    public List<String> lines(Scoreboard board) {
        List<String> lines = new ArrayList<>();
        for (Figure figure : figures) {
            lines.add(figure.title() + ": "
                    + switch (board.amount(figure)) {
                        case Amount.Known _ ->
                            board.peers().stream()
                                    .filter(card -> card.amount(figure) instanceof Amount.Known)
                                    .map(card -> text(card, card.peer() + " ", figure, ""))
                                    .collect(Collectors.joining(", "));
                        case Amount.Missing(String advice) -> advice;
                        case Amount.Moot(String reason) -> reason;
                    });
        }
        Scorecard shown = worst(board);
        if (this == TRAFFIC) {
            shown.channels()
                    .forEach(channel -> lines.add(
                            channel.name() + " on " + shown.peer() + ": " + Unit.BYTES_PER_SECOND.text(channel.sent())
                                    + " out, " + Unit.BYTES_PER_SECOND.text(channel.received()) + " in"));
        } else if (this == SPIKES && shown.spikes().count() > 0) {
            lines.add("On " + shown.peer() + ": " + shown.spikes().describe());
        }
        return lines;
    }
}
