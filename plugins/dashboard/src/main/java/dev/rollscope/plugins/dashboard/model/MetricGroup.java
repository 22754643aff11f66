package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import java.util.ArrayList;
import java.util.List;

/** The figures that share a tile. The first is the main one, which is shown large and charted. */
public enum MetricGroup {
    FRAME_COST(
            "Frame cost",
            "",
            Metric.FRAME_COST_P95,
            Metric.FRAME_COST_P50,
            Metric.FRAME_COST_P99,
            Metric.FRAME_COST_MAX),
    RESIMULATION_COST("Resimulation cost", "of frame cost", Metric.RESIMULATION_SHARE),
    ROLLBACKS("Rollbacks", "", Metric.ROLLBACK_RATE, Metric.MEAN_DEPTH, Metric.MAX_DEPTH),
    MISSES("Miss rate", "of predictions", Metric.MISS_RATE),
    STALLS("Stalls", "", Metric.STALLS, Metric.STALL_RATE, Metric.LONGEST_PAUSE),
    HEADROOM("Ring headroom", "", Metric.RING_HEADROOM),
    SPIKES("Spikes", "of frames", Metric.SPIKE_SHARE),
    RESIMULATION_LOAD("Resimulation load", "", Metric.RESIMULATION_LOAD),
    ROUND_TRIP("Round trip", "p50", Metric.ROUND_TRIP_P50, Metric.ROUND_TRIP_P95),
    LOSS("Packet loss", "of packets", Metric.LOSS),
    TRAFFIC("Traffic", "sent", Metric.SENT, Metric.RECEIVED),
    SNAPSHOTS("Snapshots", "at most", Metric.SNAPSHOT_SIZE, Metric.SNAPSHOTS_LIVE),
    ALLOCATION("Allocation", "per frame", Metric.ALLOCATION),
    VIEWS("Views", "recreated", Metric.RECREATION_SHARE),
    CATCH_UP("Catch-up", "", Metric.CATCH_UP_SPEED);

    private final String title;
    private final String qualifier;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<Metric> metrics;

    MetricGroup(String title, String qualifier, Metric... metrics) {
        this.title = title;
        this.qualifier = qualifier;
        this.metrics = List.of(metrics);
    }

    public String title() {
        return title;
    }

    public List<Metric> metrics() {
        return metrics;
    }

    /** The first figure that some peer has a value for, or else the first. */
    public Metric mainMetric(MatchStatistics statistics) {
        return metrics.stream()
                .filter(metric -> statistics.value(metric) instanceof MetricValue.Known)
                .findFirst()
                .orElse(metrics.getFirst());
    }

    /** The peer with the worst main figure. The following figures break a tie. */
    PeerStatistics worstPeer(MatchStatistics statistics) {
        List<PeerStatistics> tied = new ArrayList<>(statistics.peers());
        for (Metric metric : metrics.subList(metrics.indexOf(mainMetric(statistics)), metrics.size())) {
            MetricValue worst = new MatchStatistics(statistics.match(), tied).value(metric);
            tied.removeIf(peer -> !peer.value(metric).equals(worst));
        }
        return tied.getFirst();
    }

    /** The words after the large number. */
    public String qualifier(Metric main) {
        return main == metrics.getFirst() ? qualifier : main == Metric.MAX_DEPTH ? "at the deepest" : main.noun();
    }
}
