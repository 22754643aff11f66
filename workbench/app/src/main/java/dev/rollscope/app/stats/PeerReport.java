package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchProfile;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.sampling.PeerProfile;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All that is told of one peer. */
record PeerReport(Match match, PeerProfile profile, PeerTotals stats, PeerStatistics card) {
    static List<PeerReport> of(Match match) {
        MatchProfile profiles = MatchProfile.of(match);
        List<PeerStatistics> cards = profiles.statistics(FrameRange.ALL).peers();
        return IntStream.range(0, cards.size())
                .mapToObj(peer -> {
                    PeerProfile profile = profiles.peers().get(peer);
                    return new PeerReport(
                            match, profile, PeerTotals.of(profile.peer(), profile.predictions()), cards.get(peer));
                })
                .toList();
    }

    /** Of the peers of one match. */
    static MatchStatistics board(List<PeerReport> peers) {
        return new MatchStatistics(
                peers.getFirst().match.id(),
                peers.stream().map(PeerReport::card).toList());
    }

    /** What to log for the counts and totals that are missing, by their kind. */
    Map<String, String> advice() {
        Format format = profile.peer().recording().format();
        Map<String, String> advice = new LinkedHashMap<>();
        profile.predictions()
                .missingFeature()
                .ifPresent(feature -> advice.put("prediction", format.adviceFor(feature)));
        if (stats.durationMs() == null) {
            advice.put("time", format.adviceFor(Feature.TIMES));
        }
        if (stats.cost() == null) {
            advice.put("cost", format.adviceFor(Feature.COSTS));
        }
        if (stats.sent() == null || stats.received() == null) {
            advice.put("traffic", format.adviceFor(Feature.PACKETS));
        }
        return advice;
    }
}
