package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What one tile is about. Its first figure is the large one, and the one that is charted. */
public enum MetricGroup {
    FRAME_COST(
            "Frame cost",
            "",
            Metric.FRAME_COST_P95,
            Metric.FRAME_COST_P50,
            Metric.FRAME_COST_P99,
            Metric.FRAME_COST_MAX),
    RERUNS("Re-running", "of cost", Metric.RESIMULATION_SHARE),
    ROLLBACKS("Rollbacks", "", Metric.ROLLBACK_RATE, Metric.MEAN_DEPTH, Metric.MAX_DEPTH),
    MISSES("Miss rate", "of guesses", Metric.MISS_RATE),
    STALLS("Stalls", "", Metric.STALLS, Metric.STALL_RATE, Metric.LONGEST_PAUSE),
    HEADROOM("Ring headroom", "", Metric.RING_HEADROOM),
    SPIKES("Spikes", "of frames", Metric.SPIKE_SHARE),
    FAIRNESS("Fairness", "", Metric.RESIMULATION_LOAD),
    ROUND_TRIP("Round trip", "p50", Metric.ROUND_TRIP_P50, Metric.ROUND_TRIP_P95),
    LOSS("Loss", "of packets", Metric.LOSS),
    TRAFFIC("Traffic", "out", Metric.SENT, Metric.RECEIVED),
    SNAPSHOTS("Snapshots", "at most", Metric.SNAPSHOT_SIZE, Metric.SNAPSHOTS_LIVE),
    ALLOCATION("Allocation", "a frame", Metric.ALLOCATION),
    VIEWS("Views", "recreated", Metric.RECREATION_SHARE),
    CATCH_UP("Catch-up", "", Metric.CATCH_UP_SPEED);

    private final String title;
    private final String qualifier;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<Metric> metrics;

    MetricGroup(String title, String qualifier, Metric... figures) {
        this.title = title;
        this.qualifier = qualifier;
        this.metrics = List.of(figures);
    }

    public String title() {
        return title;
    }

    public List<Metric> metrics() {
        return metrics;
    }

    /** The first of its figures that some peer can give, or else the first. */
    public Metric mainMetric(MatchStatistics board) {
        return metrics.stream()
                .filter(metric -> board.value(metric) instanceof MetricValue.Known)
                .findFirst()
                .orElse(metrics.getFirst());
    }

    /** The peer that the tile is about: the worst by its first figure, and of equals the worst by the next. */
    public PeerStatistics worstPeer(MatchStatistics board) {
        MatchStatistics tied = board;
        for (Metric metric : metrics.subList(metrics.indexOf(mainMetric(board)), metrics.size())) {
            MetricValue worst = tied.value(metric);
            tied = new MatchStatistics(
                    board.match(),
                    tied.peers().stream()
                            .filter(card -> card.value(metric).equals(worst))
                            .toList());
        }
        return tied.peers().getFirst();
    }

    /** The words after the large number. */
    public String qualifier(Metric lead) {
        return lead == metrics.getFirst() ? qualifier : lead == Metric.MAX_DEPTH ? "at the deepest" : lead.noun();
    }

    /** The line beneath the large number. It is of the same peer, whose name the tile bears. */
    public String detail(PeerStatistics card) {
        return switch (this) {
            case FRAME_COST, LOSS, ALLOCATION, MISSES, RERUNS -> "";
            case ROLLBACKS ->
                card.value(Metric.MEAN_DEPTH) instanceof MetricValue.Known(double mean)
                        ? "depth " + NumberFormatter.significant(mean, 2) + ", at most "
                                + Math.round(card.value(Metric.MAX_DEPTH).orNaN())
                        : "none";
            case STALLS -> text(card, "longest wait ", Metric.LONGEST_PAUSE, "");
            case HEADROOM ->
                card.value(Metric.RING_HEADROOM).orNaN() < 0 ? "the ring was overrun" : "free at the fullest";
            case SPIKES -> card.spikes().describe();
            case FAIRNESS -> "its fair share of re-runs";
            case ROUND_TRIP -> text(card, "p95 ", Metric.ROUND_TRIP_P95, "");
            case TRAFFIC -> text(card, "", Metric.RECEIVED, " in") + channels(card);
            case SNAPSHOTS -> text(card, "up to ", Metric.SNAPSHOTS_LIVE, " in use");
            case VIEWS ->
                NumberFormatter.whole(card.views().rebinds()) + " rebound, "
                        + NumberFormatter.whole(card.views().recreations()) + " not";
            case CATCH_UP -> "while catching up";
        };
    }

    private static String text(PeerStatistics card, String before, Metric metric, String after) {
        return card.value(metric) instanceof MetricValue.Known(double value)
                ? before + metric.unit().text(value) + after
                : "";
    }

    private static String channels(PeerStatistics card) {
        return card.channels().size() < 2
                ? ""
                : ", " + Wording.count(card.channels().size(), "channel");
    }

    /** Everything that the tile stands for, peer by peer. */
    public List<String> tooltipLines(MatchStatistics board) {
        List<String> lines = new ArrayList<>();
        for (Metric metric : metrics) {
            lines.add(metric.title() + ": "
                    + switch (board.value(metric)) {
                        case MetricValue.Known _ ->
                            board.peers().stream()
                                    .filter(card -> card.value(metric) instanceof MetricValue.Known)
                                    .map(card -> text(card, card.peer() + " ", metric, ""))
                                    .collect(Collectors.joining(", "));
                        case MetricValue.Missing(String advice) -> advice;
                        case MetricValue.NotApplicable(String reason) -> reason;
                    });
        }
        PeerStatistics shown = worstPeer(board);
        if (this == TRAFFIC) {
            shown.channels()
                    .forEach(channel -> lines.add(channel.name() + " on " + shown.peer() + ": "
                            + DisplayUnit.BYTES_PER_SECOND.text(channel.sent()) + " out, "
                            + DisplayUnit.BYTES_PER_SECOND.text(channel.received()) + " in"));
        } else if (this == SPIKES && shown.spikes().count() > 0) {
            lines.add("On " + shown.peer() + ": " + shown.spikes().describe());
        }
        return lines;
    }
}
