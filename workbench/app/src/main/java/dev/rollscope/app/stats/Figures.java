package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.model.Feature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One peer's figures, with what to log for those that are missing. */
record Figures(Match match, Peer peer, PeerStats stats) {

    static List<Figures> of(Match match) {
        return match.peers().parallelStream()
                .map(peer -> new Figures(match, peer, PeerStats.of(peer)))
                .toList();
    }

    /** By the kind of figure. */
    Map<String, String> advice() {
        Map<String, String> advice = new LinkedHashMap<>();
        if (stats.misses() == null) {
            new Predictions(peer).lacking().ifPresent(feature -> advice.put("prediction", adviceFor(feature)));
        }
        if (stats.durationMs() == null) {
            advice.put("time", adviceFor(Feature.TIMES));
        }
        if (stats.cost() == null) {
            advice.put("cost", adviceFor(Feature.COSTS));
        }
        if (stats.sent() == null || stats.received() == null) {
            advice.put("traffic", adviceFor(Feature.PACKETS));
        }
        return advice;
    }

    private String adviceFor(Feature feature) {
        return peer.recording().format().adviceFor(feature);
    }
}
