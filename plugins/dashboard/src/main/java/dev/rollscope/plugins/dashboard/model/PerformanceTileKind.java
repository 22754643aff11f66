package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import java.util.ArrayList;
import java.util.List;

/** The figures that share a tile. The first is the main one, which is shown large and charted. */
public enum PerformanceTileKind {
    FRAME_COST(
            "Frame cost",
            "",
            PerformanceFigure.FRAME_COST_P95,
            PerformanceFigure.FRAME_COST_P50,
            PerformanceFigure.FRAME_COST_P99,
            PerformanceFigure.FRAME_COST_MAX),
    RESIMULATION_COST("Resimulation cost", "of frame cost", PerformanceFigure.RESIMULATION_SHARE),
    ROLLBACKS(
            "Rollbacks",
            "",
            PerformanceFigure.ROLLBACK_RATE,
            PerformanceFigure.MEAN_DEPTH,
            PerformanceFigure.MAX_DEPTH),
    MISSES("Miss rate", "of predictions", PerformanceFigure.MISS_RATE),
    STALLS("Stalls", "", PerformanceFigure.STALLS, PerformanceFigure.STALL_RATE, PerformanceFigure.LONGEST_PAUSE),
    HEADROOM("Ring headroom", "", PerformanceFigure.RING_HEADROOM),
    SPIKES("Spikes", "of frames", PerformanceFigure.SPIKE_SHARE),
    RESIMULATION_LOAD("Resimulation load", "", PerformanceFigure.RESIMULATION_LOAD),
    ROUND_TRIP("Round trip", "p50", PerformanceFigure.ROUND_TRIP_P50, PerformanceFigure.ROUND_TRIP_P95),
    LOSS("Packet loss", "of packets", PerformanceFigure.LOSS),
    TRAFFIC("Traffic", "sent", PerformanceFigure.SENT, PerformanceFigure.RECEIVED),
    SNAPSHOTS("Snapshots", "at most", PerformanceFigure.SNAPSHOT_SIZE, PerformanceFigure.SNAPSHOTS_LIVE),
    ALLOCATION("Allocation", "per frame", PerformanceFigure.ALLOCATION),
    VIEWS("Views", "recreated", PerformanceFigure.RECREATION_SHARE),
    CATCH_UP("Catch-up", "", PerformanceFigure.CATCH_UP_SPEED);

    private final String title;
    private final String qualifier;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<PerformanceFigure> figures;

    PerformanceTileKind(String title, String qualifier, PerformanceFigure... figures) {
        this.title = title;
        this.qualifier = qualifier;
        this.figures = List.of(figures);
    }

    public String title() {
        return title;
    }

    public List<PerformanceFigure> figures() {
        return figures;
    }

    /** The first figure that some peer has a value for, or else the first. */
    public PerformanceFigure mainFigure(MatchStatistics statistics) {
        return figures.stream()
                .filter(figure -> statistics.value(figure) instanceof PerformanceFigureValue.Known)
                .findFirst()
                .orElse(figures.getFirst());
    }

    /** The peer with the worst main figure. The following figures break a tie. */
    PeerStatistics worstPeer(MatchStatistics statistics) {
        List<PeerStatistics> tied = new ArrayList<>(statistics.peers());
        for (PerformanceFigure figure : figures.subList(figures.indexOf(mainFigure(statistics)), figures.size())) {
            PerformanceFigureValue worst = new MatchStatistics(statistics.match(), tied).value(figure);
            tied.removeIf(peer -> !peer.value(figure).equals(worst));
        }
        return tied.getFirst();
    }

    /** The words after the large number. */
    public String qualifier(PerformanceFigure main) {
        return main == figures.getFirst()
                ? qualifier
                : main == PerformanceFigure.MAX_DEPTH ? "at the deepest" : main.noun();
    }
}
